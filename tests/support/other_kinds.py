"""Games on the bare hooks that are not trick games: one with a stock, one played face down."""

import attrs
from first_whist import ORDER, Play

import cardrules
from cardrules import core
from cardrules.cards import Card, deal

PASS = core.Pass()


@attrs.frozen(kw_only=True)
class View(cardrules.View):
    top: Card


class Eights(core.State):
    """Match the suit of the top card, or pass and draw."""

    def __init__(self, before, seat, action, hands, stock, top):
        super().__init__(before, seat, action, 1 - seat, not all(hands) or not stock)
        self.held, self.stock, self.top = hands, stock, top

    def hook_hand(self, seat):
        return self.held[seat]

    def hook_legal(self, seat):
        plays = map(Play, self.held[seat].of_suit(self.top.suit))
        return (*plays, PASS) if seat == self.turn else ()

    def hook_apply(self, seat, action):
        if seat != self.turn:
            return core.NOT_YOUR_TURN(seat=seat, turn=self.turn)
        if action not in self.hook_legal(seat):
            return core.MUST_FOLLOW_SUIT(seat=seat, suit=self.top.suit)
        hands, stock, top = list(self.held), self.stock, self.top
        if action == PASS:
            hands[seat], stock = hands[seat] | stock[:1], stock[1:]
        else:
            hands[seat], top = hands[seat] - [action.card], action.card
        return type(self)(self, seat, action, tuple(hands), stock, top)

    def hook_points(self):
        return tuple(map(len, self.held))

    def hook_position(self):
        return self.stock, self.top

    def hook_view_type(self):
        return View


class StockGame(core.Game):
    name = title = "eights"
    order, state = ORDER, Eights
    presets = {"default": core.Rules()}  # noqa: RUF012
    verbs = {"play": Play, "pass": core.alone(PASS)}  # noqa: RUF012
    deal_fields = ("stock",)

    def players(self, rules):
        return 2

    def hand_sizes(self, rules, start):
        return 3, 3

    def deal(self, rules, start, shuffled, fields):
        hands, rest = deal(shuffled, (3, 3))
        return hands, {"stock": tuple(rest)[:10]}

    def read_fields(self, given, read_cards):
        return {name: tuple(read_cards(cards)) for name, cards in given.items()}

    def complete_fields(self, hands, fields, shuffled):
        rest = tuple(card for card in shuffled() if card not in hands[0] | hands[1])
        return fields or {"stock": rest[:10]}

    def seen_fields(self, state, viewer):
        return {}

    def begin(self, setup):
        top, *stock = setup.fields["stock"]
        return self.state(setup, 1, None, setup.hands, tuple(stock), top)


@attrs.frozen(kw_only=True)
class StockView(View):
    stock: tuple[Card, ...]


class OpenStock(Eights):
    def hook_view_type(self):
        return StockView


class Blind(core.State):
    """Each seat lays one card face down, in any order."""

    def __init__(self, before, seat, action, hands, calls):
        super().__init__(before, seat, action, calls.turn if calls else 0, calls is None)
        self.held, self.calls = hands, calls

    def hook_hand(self, seat):
        return self.held[seat]

    def hook_waiting(self):
        return self.calls.waiting

    def hook_legal(self, seat):
        return tuple(map(Play, self.held[seat])) if self.calls.awaits(seat) else ()

    def hook_apply(self, seat, action):
        if action not in self.hook_legal(seat):
            return self.calls.refusal(seat)
        hands = tuple(hand - [action.card] for hand in self.held)
        return Blind(self, seat, action, hands, self.calls.answered(seat))

    def hook_points(self):
        return tuple(max(card.rank for card in hand) for hand in self.held)

    def hook_position(self):
        return self.calls.waiting


class BlindGame(core.Game):
    name = title = "blind"
    order = ORDER
    presets = {"default": core.Rules()}  # noqa: RUF012
    verbs = {"play": Play}  # noqa: RUF012

    def begin(self, setup):
        return Blind(setup, 0, None, setup.hands, core.calling_round(4, 0))

    def seen_action(self, actor, action, viewer):
        return action if actor == viewer else self.read_action("play ??")


class ShortGame(BlindGame):
    def hand_sizes(self, rules, start):
        return 2, 2, 2, 2


def cards_dealt_here(view_or_state):
    return len(cardrules.new_game(view_or_state.game).hands[0])
