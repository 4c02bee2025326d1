"""The rule book of Phỏm: when a seat may take, lay down and discard, and what that changes."""

from collections.abc import Hashable
from typing import TYPE_CHECKING, Final

from cardrules._errors import DealError
from cardrules.cards import FRENCH
from cardrules.cards.masks import NO_CARDS, Mask, Small, bit, count, index_of
from cardrules.core import NOT_YOUR_TURN, Move, Refusal, Secrets, Table, Terms, Violation
from cardrules.core._secrets import BYTES, given, no_shares, share
from cardrules.kit._account import Account
from cardrules.melds.masks import least_over, meldable, melds
from cardrules.phom import _actions, _hands, _refusals as refuse, _scoring
from cardrules.phom._hands import first_card, is_u_khan, may_eat, may_meld, may_say_u, spare_cards
from cardrules.phom._options import DEALT, Rules, Start
from cardrules.phom._result import Ending, Result
from cardrules.phom._scoring import EatenCard, LaidMeld, eat_debts

if TYPE_CHECKING:
    from cardrules.phom._state import Position

# Compiled, a Final of this module is read without a lookup.
DISCARDS: Final = _actions.DISCARDS
PACK: Final[Mask] = FRENCH.mask
_ONLY_DRAW: Final[tuple[Move, ...]] = (_actions.DRAW,)
_DRAW_OR_EAT: Final[tuple[Move, ...]] = (_actions.DRAW, _actions.EAT)


class Phom(Table):
    """The table of Phỏm. ``offered`` is the discard that ``turn`` has yet to eat or leave.

    The ``piles`` count as ``in_piles`` cards, and ``piled`` has the index of each as it was put
    there. ``first_down`` is the seat due to lay down first. ``melders`` and ``laid_off`` are the
    seats that have laid a meld down, and a card off.
    """

    def __init__(self, terms: Terms, last: "Phom | None") -> None:
        super().__init__(terms, last)
        if last is None:
            self.first_down: Small = terms.start.starter
            self.offered = NO_CARDS
            self.piles = no_shares()
            self.piled = b""
            self.in_piles: Small = 0
            self.eats: tuple[EatenCard, ...] = ()
            self.melds: tuple[LaidMeld, ...] = ()
            self.melders: Mask = 0
            self.laid_off: Mask = 0
        else:
            self.first_down, self.offered = last.first_down, last.offered
            self.piles, self.piled, self.in_piles = last.piles, last.piled, last.in_piles
            self.eats = last.eats
            self.melds, self.melders, self.laid_off = last.melds, last.melders, last.laid_off

    def _copy(self) -> "Phom":
        return Phom(self._terms, self)

    @property
    def rules(self) -> Rules:
        rules: Rules = self._terms.rules
        return rules

    # What lies on the table.

    def eaten(self, seat: Small) -> Mask:
        """Return the cards that *seat* has eaten and still holds."""
        return share(self._open, seat)

    def pile(self, seat: Small) -> Mask:
        """Return the cards in the pile of *seat*."""
        return share(self.piles, seat)

    def from_the_bottom(self, seat: Small) -> bytes:
        """Return the index of each of those, in order."""
        return bytes([index for index in self.piled if self.pile(seat) & bit(index)])

    def meld_with(self, card: Mask) -> LaidMeld | None:
        """Return the meld that holds *card*."""
        for meld in self.melds:
            if meld.cards & card:
                return meld
        return None

    def is_last_round(self) -> bool:
        """A seat lays down when, having taken its card, it has three in its pile."""
        return self.in_piles >= 3 * self.players

    def is_lay_down_turn(self) -> bool:
        """Say whether ``turn`` may lay down now."""
        return self.is_last_round() and not self.offered and not self.is_over

    def is_played_out(self) -> bool:
        """The deal ends when every pile holds four."""
        return self.in_piles == 4 * self.players

    # Who begins, and who has won.

    def begin(self) -> None:
        self.turn, self.must_look = self.first_down, self.rules.u_khan

    def look(self, secrets: Secrets) -> int:
        """Announce the first seat from the starter that has an ù khan, or at the end the best."""
        if self.is_over:
            return self.ranking(secrets)[0]
        for step in range(self.players):
            seat = (self.turn + step) % self.players
            if is_u_khan(secrets.dealt(seat)):
                return seat
        return self.turn

    def hear(self, seat: int) -> None:
        self.turn = seat

    def must_show(self, seat: Small, hand: Mask) -> bool:
        """Say whether *seat* knows that ``turn`` has an ù khan. The starter's is its own secret."""
        if self.gone or not self.rules.u_khan:
            return False
        is_own = seat == self.turn and count(hand) > DEALT and is_u_khan(hand)
        return is_own or self.turn != self.first_down

    # What a seat may do.

    def moves(self, seat: Small, hand: Mask) -> tuple[Move, ...]:
        if seat != self.turn:
            return ()
        eaten = self.eaten(seat)
        if self.offered:
            return _DRAW_OR_EAT if may_eat(hand, eaten, self.offered) else _ONLY_DRAW
        if self.must_show(seat, hand):
            return (_actions.GO_U_KHAN,)
        ways = DISCARDS.of(self.discardable(hand))
        if self.has_cards_to_lay(hand):
            ways = tuple(self.ways_to_lay(hand)) + ways
        return (_actions.GO_U, *ways) if may_say_u(hand, eaten) else ways

    def discardable(self, hand: Mask) -> Mask:
        """Return the cards that ``turn`` may discard, once it has taken one."""
        if self.owed_first(hand) is not None:
            return NO_CARDS
        return spare_cards(hand, self.eaten(self.turn), hand)

    def owed_first(self, hand: Mask) -> Refusal | None:
        """On a lay-down turn a seat first lays down its eaten cards, and its melds if it must."""
        if not self.is_last_round():
            return None
        if self.hand_size(self.turn) == 1:
            return refuse.LAST_CARD if self.rules.layoffs else refuse.LAST_CARD_GOES_U
        if self.eaten(self.turn):
            return refuse.MUST_LAY_EATEN
        return refuse.MUST_LAY_MELDS if meldable(hand) and not self.rules.hold_back else None

    def may_lay_off(self) -> bool:
        """A seat may lay off once it has a meld on the table."""
        return self.melders & bit(self.turn) != 0 and self.rules.layoffs

    def has_cards_to_lay(self, hand: Mask) -> bool:
        """Say whether it is time to lay down, and the hand has a meld or a card to lay off."""
        if not self.is_last_round():
            return False
        if meldable(hand):
            return True
        return self.may_lay_off() and any(meld.fits & hand for meld in self.melds)

    def ways_to_lay(self, hand: Mask) -> list[Move]:
        """Return the melds and then the lay-offs of a lay-down turn."""
        eaten = self.eaten(self.turn)
        ways = [_actions.MELDS.of(m) for m in sorted(melds(hand)) if may_meld(hand, eaten, m)]
        fitting: list[tuple[int, int]] = []
        for meld in self.melds if self.may_lay_off() else ():
            cards = spare_cards(hand, eaten, hand & meld.fits)
            while cards:
                fitting.append((index_of(meld.name), index_of(cards)))
                cards &= cards - 1
        return ways + [_actions.layoff(card, on) for on, card in sorted(fitting)]

    def _resolve(self, move: Move) -> Move:
        """In text, a lay-off may name any card of its meld."""
        meld = self.meld_with(bit(move.detail)) if isinstance(move, _actions.Layoff) else None
        return move if meld is None else _actions.layoff(index_of(move.mask), index_of(meld.name))

    # Why not something else.

    def why_not(self, seat: Small, hand: Mask, move: Move) -> Violation | None:
        verb, must_show = move.verb, self.must_show(seat, hand)
        if verb == "u_khan":
            if self.gone or not self.rules.u_khan:
                return refuse.NO_U_KHAN_NOW(seat=seat)
            return None if must_show and seat == self.turn else refuse.NO_U_KHAN(seat=seat)
        if must_show:
            return refuse.U_KHAN_FIRST(turn=self.turn)
        if seat != self.turn:
            return NOT_YOUR_TURN(seat=seat, turn=self.turn)
        if verb == "draw" or verb == "eat":
            if not self.offered:
                return refuse.ALREADY_TAKEN(seat=seat)
            if verb == "draw" or may_eat(hand, self.eaten(seat), self.offered):
                return None
            return refuse.CANNOT_EAT(seat=seat, card=first_card(self.offered))
        if self.offered:
            return refuse.MUST_TAKE_FIRST(seat=seat)
        if verb == "discard":
            owed = self.owed_first(hand) if hand & move.mask else None
            if owed is not None:
                return owed(seat=seat)
            return _hands.why_not_part_with(seat, hand, self.eaten(seat), move.mask)
        if verb == "u":
            return None if may_say_u(hand, self.eaten(seat)) else refuse.NO_U(seat=seat)
        if verb == "layoff" and not self.rules.layoffs:
            return refuse.NO_LAYOFFS()
        if not self.is_last_round():
            early = refuse.NOT_LAYING_DOWN if self.rules.tai else refuse.NOT_THE_FOURTH_TURN
            return early(seat=seat)
        if verb == "meld":
            return _hands.why_not_meld(seat, hand, self.eaten(seat), move.mask)
        return self.why_not_lay_off(hand, move.mask, bit(move.detail))

    def why_not_lay_off(self, hand: Mask, card: Mask, on: Mask) -> Violation | None:
        if not self.may_lay_off():
            return refuse.NO_MELD_YET(seat=self.turn)
        meld = self.meld_with(on)
        if meld is None or meld.name != on:
            return refuse.NO_SUCH_MELD(card=first_card(on))
        if not meld.fits & card:
            return refuse.DOES_NOT_FIT(card=first_card(card), cards=FRENCH.from_mask(meld.cards))
        return _hands.why_not_part_with(self.turn, hand, self.eaten(self.turn), card)

    # How the table changes.

    def play(self, seat: Small, move: Move) -> None:
        if move.verb == "discard":
            self.put_on_pile(seat, move.mask)
            self.in_piles += 1
            self.is_over = self.must_look = self.is_played_out()
            self.offered = NO_CARDS if self.is_over else move.mask
            self.turn = self.after(seat)
        elif move.verb == "draw":
            self.draw(seat)
            self.offered = NO_CARDS
        elif move.verb == "eat":
            self.eat(seat)
        elif move.mask:
            self.lay(seat, move)
        else:  # an ù, or an ù khan
            self.is_over = True

    def eat(self, seat: Small) -> None:
        """The card on offer goes from the victim's pile to the hand, where all can see it.

        With tái the piles are then evened out: the seat due to lay down first gives the victim its
        top card, and the next seat is due in its place.
        """
        card, victim = self.offered, (seat + self.players - 1) % self.players
        eat = EatenCard(seat, victim, card, fourths=self.in_piles - 3 * self.players)
        self.eats += (eat,)
        self.offered = NO_CARDS
        self.take_off_pile(victim)
        self.pick_up(seat, card)
        if self.rules.tai:
            if victim != self.first_down:
                self.put_on_pile(victim, self.take_off_pile(self.first_down))
            self.first_down = self.after(self.first_down)
            self.in_piles -= 1

    def put_on_pile(self, seat: Small, card: Mask) -> None:
        self.piles = given(self.piles, seat, card)
        self.piled += BYTES[index_of(card)]

    def take_off_pile(self, seat: Small) -> Mask:
        top = self.from_the_bottom(seat)[-1]
        cards, ones, twos, fours = self.piles
        self.piles = cards & ~bit(top), ones, twos, fours
        self.piled = self.piled.replace(BYTES[top], b"")
        return bit(top)

    def lay(self, seat: Small, move: Move) -> None:
        """A meld or a lay-off that empties the hand is an ù at once."""
        if move.verb == "meld":
            self.melds += (LaidMeld(seat, move.mask),)
            self.melders |= bit(seat)
        else:
            on, card = bit(move.detail), move.mask
            grown = [LaidMeld(m.seat, m.cards | card) if m.name == on else m for m in self.melds]
            self.melds = tuple(grown)
            self.laid_off |= bit(seat)
        self.is_over = self.hand_size(seat) == 0

    # The end of the deal, whose winner is ``turn``. These give the scoring its facts.

    def first_in_ties(self) -> Small:
        return _scoring.first_in_ties(self.first_down, self.eats, self.rules)

    def ranking(self, secrets: Secrets) -> list[int]:
        counts = [int(_scoring.card_count(hand)) for hand in self._hands(secrets)]
        return _scoring.ranking(counts, self.melders, self.first_in_ties())

    def may_be_tron(self, seat: Small) -> bool:
        return _scoring.may_be_tron(self.laid_off & bit(seat) != 0, self.rules)

    def kind_of_u(self, hand: Mask) -> Ending:
        """An ù with no card over is ù tròn."""
        if self.must_show(self.turn, hand):
            return "u_khan"
        is_tron = self.may_be_tron(self.turn) and least_over(hand, self.eaten(self.turn)) == 0
        return "u_tron" if is_tron else "u"

    def debts_for_u(self, ending: str) -> Account:
        den = _scoring.den_for(self.turn, self.eats, self.rules)
        return _scoring.pay_u(eat_debts(self.eats, self.rules), self.turn, ending, den, self.rules)

    def points(self, secrets: Secrets) -> list[int]:
        if not self.is_played_out():
            return self.debts_for_u(self.kind_of_u(self.hand(self.turn, secrets))).points
        debts = eat_debts(self.eats, self.rules)
        return _scoring.pay_places(debts, self.ranking(secrets), self.melders, self.rules).points

    def _result(self, secrets: Secrets, points: tuple[int, ...]) -> Result:
        if self._is_stopped():
            return _scoring.stopped(self.start.deal_number, points, self.melds)
        hands = self._hands(secrets)
        ending: Ending = "places" if self.is_played_out() else self.kind_of_u(hands[self.turn])
        ranked = self.ranking(secrets) if self.is_played_out() else [int(self.turn)]
        facts = ranked, hands, self.melds, self.melders, self.eats, self.rules
        return _scoring.result(self.start.deal_number, ending, *facts)

    def _stop(self, points: tuple[int, ...]) -> None:
        """The same seat starts the next deal."""
        self.turn, self.offered = self.start.starter, NO_CARDS

    def _next_start(self, scores: tuple[int, ...]) -> Start:
        return Start(scores, self.start.deal_number + 1, self.turn)

    def _key(self, secrets: Secrets) -> Hashable:
        rules, drawn = self.rules, self._stock_used
        to_draw = 4 * self.players - self.in_piles - int(not self.offered)
        seats = tuple([(self.eaten(s), self.may_be_tron(s)) for s in range(self.players)])
        laid = tuple(sorted([int(meld.cards) for meld in self.melds if rules.layoffs]))
        stakes = _scoring.still_at_stake(self.turn, self.eats, rules)
        order = self.offered, self.in_piles, self.first_in_ties()
        return secrets._stock[drawn : drawn + to_draw], order, seats, self.melders, laid, stakes

    # For a position with no past.

    def _set_up(self, position: "Position") -> None:
        self.turn, self.first_down = position.turn, position.first_down
        if not self.rules.tai and self.first_down != self.start.starter:
            raise DealError(f"without tái, first_down must be the starter, not {self.first_down}")
        self.offered = position.offered.mask if position.offered else NO_CARDS
        self.eats = _scoring.eats_of(position.eats, self.players)
        self.melds = tuple([LaidMeld(meld.seat, meld.cards.mask) for meld in position.melds])
        self.melders = sum({1 << meld.seat for meld in position.melds})
        self.laid_off = sum([1 << seat for seat in position.laid_off])
        for seat in range(self.players):
            self._open = given(self._open, seat, position.eaten[seat].mask)
            for card in position.piles[seat]:
                self.put_on_pile(seat, card.mask)
        self._played, self.gone = self.piles, position._placed() | self._open[0]
        self.in_piles = len(self.piled) + (0 if self.rules.tai else len(self.eats))

    def has_shed_melds(self, seat: Small) -> bool:
        """Say whether *seat* has finished a lay-down turn, at a table where that leaves no meld."""
        if self.rules.hold_back or (seat == self.turn and not self.offered):
            return False
        tais = len([eat for eat in self.eats if eat.is_fourth and self.rules.tai])
        turns, since_first = self.in_piles + tais - 3 * self.players, seat + tais - self.first_down
        return since_first % self.players < turns or self.melders & bit(seat) != 0

    def _barred(self, seat: Small) -> list[tuple[int, str]]:
        return [(self.eaten(s), f"seat {s} ate it") for s in range(self.players) if s != seat]

    def _why_not_hand(self, seat: Small, hand: Mask) -> str | None:
        return _hands.why_not_hold(seat, hand, self.eaten(seat), self.has_shed_melds(seat))
