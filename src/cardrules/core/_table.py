"""A deal is a table, which every seat sees, and secrets, which only the library moves."""

from collections.abc import Hashable, Iterable
from typing import Any, Final

from cardrules._errors import CardRulesError
from cardrules._native import mypyc_attr
from cardrules.cards import Dice
from cardrules.cards.masks import NO_CARDS, Mask, Small, bit, count, index_of
from cardrules.core._move import Move
from cardrules.core._refusals import Violation
from cardrules.core._secrets import Secrets, given, no_shares, share
from cardrules.core._terms import Outcome, Terms
from cardrules.core._values import Result, Start, seats_with

SPECTATOR: Final[Small] = -1
FIRST_SEAT: Final[Small] = 0


@mypyc_attr(allow_interpreted_subclasses=True)
class Table:
    """All that a spectator knows of a deal, with the rules that change it.

    A game's own is an attrs class, which names each field once and keeps only immutable values
    in them. It writes :meth:`moves`, :meth:`play` and :meth:`points`. Rules set ``turn`` and
    ``is_over``, and read ``players`` and ``gone``: every card that has left a hand face up.
    ``awaited`` has a bit for each seat yet to answer. Set ``must_look`` to have :meth:`look` run.
    Hands are masks. The library changes a table only on a copy that nobody else has yet.
    """

    __slots__ = (
        "_actor",
        "_before",
        "_depth",
        "_draws",
        "_givers",
        "_move",
        "_open",
        "_outcome",
        "_played",
        "_shown_since",
        "_sizes",
        "_stock_used",
        "_terms",
        "_told",
        "_turned",
        "awaited",
        "gone",
        "is_over",
        "must_look",
        "players",
        "turn",
    )

    def __init__(self, terms: Terms, last: "Table | None") -> None:
        self._terms = terms
        self._before = last
        self._actor = FIRST_SEAT
        self._move: Move | None = None  # that which led here, as the other seats saw it
        self._told: tuple[Any, ...] | None = None  # what was announced to finish it
        self._outcome: Outcome | None = None
        self.is_over = False
        self.must_look = False
        if last is None:
            self.players: Small = len(terms.sizes)
            self.turn = FIRST_SEAT
            self.awaited = NO_CARDS
            self.gone = NO_CARDS
            self._depth: Small = 0
            self._sizes: Small = _packed(terms.sizes)  # 7 bits a seat
            self._played = no_shares()
            self._shown_since = NO_CARDS  # played face up since the last move face down
            self._open = no_shares()  # cards that everyone knows to be in a hand
            self._draws = no_shares()  # places in the stock
            self._turned = NO_CARDS  # likewise
            self._stock_used: Small = 0
            self._givers: Small = 0  # four bits a seat: one more than its giver
        else:
            self.players, self.turn, self.awaited = last.players, last.turn, last.awaited
            self.gone, self._depth, self._sizes = last.gone, last._depth, last._sizes
            self._played, self._open, self._draws = last._played, last._open, last._draws
            self._turned, self._stock_used = last._turned, last._stock_used
            self._givers, self._shown_since = last._givers, last._shown_since

    # What a game writes.

    def begin(self) -> None:
        """Open the deal, as by setting ``turn``, which is otherwise seat 0."""

    def moves(self, seat: Small, hand: Mask) -> Iterable[Any]:
        """Return the actions of a *seat* with this *hand*, always in the same order.

        In a game of one's own it is asked only of ``turn``, or in a calling round of those awaited.
        """
        raise NotImplementedError

    def why_not(self, seat: Small, hand: Mask, move: Move) -> Violation | None:
        """Return the rule that an action would break.

        In a game of one's own, whatever :meth:`moves` leaves out is refused in any case, and
        this only gives a better reason.
        """
        return None

    def play(self, seat: Small, move: Move) -> None:
        """Make a legal action. Its cards have left the hand, and are unknown if it is face down."""
        raise NotImplementedError

    def look(self, secrets: Secrets) -> Any:
        """Return what hidden cards announce to everyone, as a plain value that pickles.

        Setting ``must_look`` asks for it. By default it is the card that was turned up.
        """
        if not self._turned:
            raise _lacking(self, "sets must_look", "look(self, secrets)")
        return self._terms.game.pack.at(secrets._stock[int(self._turned).bit_length() - 1])

    def hear(self, told: Any) -> None:
        """Take in what :meth:`look` announced, which may change ``turn`` or end the deal."""
        raise _lacking(self, "turns up a card or sets must_look", "hear(self, told)")

    def points(self, secrets: Secrets) -> Iterable[int]:
        """Return each seat's points for the finished deal."""
        raise NotImplementedError

    def winners(self, scores: tuple[int, ...]) -> Iterable[int]:
        """Return who wins if the deal ends the match: by default, the best at ``max_deals``."""
        terms = self._terms
        if terms.start.deal_number != getattr(terms.rules, "max_deals", None):
            return ()
        return seats_with(scores, min(scores) if terms.game.lowest_wins else max(scores))

    # What its rules may use.

    @property
    def rules(self) -> Any:
        """The rules in force."""
        return self._terms.rules

    @property
    def start(self) -> Any:
        """Where the match stood as the deal began: its ``scores`` and ``deal_number``."""
        return self._terms.start

    @property
    def stock_size(self) -> Small:
        """How many cards are left in the stock."""
        return self._terms.stock_size - self._stock_used

    def hand(self, seat: Small, secrets: Secrets) -> Mask:
        """Return the cards that *seat* holds."""
        cards = secrets.dealt(seat)
        if self._stock_used:
            cards |= secrets.in_stock(share(self._draws, seat))
        cards &= ~self.gone
        if self._open[0]:
            cards |= share(self._open, seat)
        if not secrets._laid[0]:
            return cards
        cards &= ~secrets.laid(seat) | self._shown_since
        giver = giver_to(self, seat)
        return cards if giver == SPECTATOR else cards | secrets.laid(giver) & ~self._shown_since

    def hand_size(self, seat: Small) -> Small:
        """Return how many cards *seat* holds."""
        return self._sizes >> 7 * seat & 127

    def played(self, seat: Small) -> Mask:
        """Return the cards that *seat* has parted with face up."""
        return share(self._played, seat)

    def after(self, seat: Small) -> Small:
        """Return the seat that plays after *seat*."""
        return seat + 1 if seat + 1 < self.players else FIRST_SEAT

    def draw(self, seat: Small) -> None:
        """Give *seat* the top card of the stock, unseen by the others."""
        self._draws = given(self._draws, seat, _next_place(self))
        self._sizes += bit(7 * seat)

    def turn_up(self) -> None:
        """Turn up the top card of the stock. :meth:`hear` is given it, and may turn up another."""
        if self.must_look:
            title = self._terms.game.title
            raise CardRulesError(f"{title} turns up two cards at once: turn up the next in hear")
        self._turned |= _next_place(self)
        self.must_look = True

    def pick_up(self, seat: Small, cards: Mask) -> None:
        """Give *seat* some *cards* that lie face up."""
        self._open = given(self._open, seat, cards)
        self._sizes += count(cards) << 7 * seat

    def receive(self, seat: Small, giver: Small, number: Small) -> None:
        """Give *seat* the *number* of cards that *giver* laid face down.

        A seat receives once, and no card is laid face down after any seat has received.
        """
        self._givers |= giver + 1 << 4 * seat
        self._sizes += number << 7 * seat

    def ask(self, seats: Mask, first: Small) -> None:
        """Begin a calling round, in which some *seats* may answer in any order."""
        self.awaited, self.turn = seats, first_from(first, seats)

    def answered(self, seat: Small) -> None:
        """Note a seat's answer. ``awaited`` is then those left, and ``turn`` the first of them."""
        self.awaited &= ~bit(seat)
        if self.awaited:
            self.turn = first_from(self.turn, self.awaited)

    # What only the library's own games write. For an attrs class these follow from its fields.

    def _copy(self) -> "Table":
        """Return the table to make the next move on."""
        table: Table = self._terms.game._copy_table(self)
        Table.__init__(table, self._terms, self)
        return table

    def _key(self, secrets: Secrets) -> Hashable:
        """Return all that bears on the rest of the deal, but for the rules, hands and turn."""
        known = self.awaited, self.gone, self._played, self._open, self._givers
        hidden = secrets._stock[self._stock_used :], secrets._laid
        own = tuple([getattr(self, name) for name in self._terms.game._table_fields])
        return self._terms.start, own, known, hidden

    def _hands(self, secrets: Secrets) -> list[int]:
        """Return the cards that each seat holds."""
        return [self.hand(seat, secrets) for seat in range(self.players)]

    def _bears_later(self) -> Hashable:
        """Return what else bears on later deals, besides the scores and the deal's number."""
        return None

    def _waiting(self) -> tuple[int, ...]:
        """Return the seats whose answer is awaited, from ``turn``."""
        if not self.awaited:
            return (self.turn,)
        return tuple([s for s in seats_from(self.turn, self.players) if self.awaited & bit(s)])

    def _may_be_silent(self) -> bool:
        """Say whether a record may leave out a ``pass`` by ``turn`` here."""
        return False

    def _resolve(self, move: Move) -> Move:
        """Return the action that one read from text stands for here."""
        return move

    def _random_move(self, hand: Mask, dice: Dice) -> Move:
        """Return one of the actions of ``turn``, each as likely as any other."""
        moves = legal_moves(self, self.turn, hand)
        move: Move = moves[dice.below(len(moves))]
        return move

    def _plain_plays(self) -> Small:
        """Return how many moves from here are sure to be only cards played to tricks."""
        return 0

    def _scores(self, points: tuple[int, ...]) -> tuple[int, ...]:
        """Return the totals after the finished deal."""
        before: tuple[int, ...] = self._terms.start.scores
        return tuple([before[seat] + points[seat] for seat in range(len(before))])

    def _winners(self, end: Any, scores: tuple[int, ...]) -> Iterable[int]:
        """Return what :meth:`winners` does, in a game that needs the state at the *end* for it."""
        return self.winners(scores)

    def _result(self, secrets: Secrets, points: tuple[int, ...]) -> Result:
        """Return the account of the finished deal."""
        payoffs = payoffs_for(self, points)
        return Result(self.start.deal_number, points, payoffs, is_stopped=self._is_stopped())

    def _next_start(self, scores: tuple[int, ...]) -> Start:
        """Return the start of the deal after this finished one."""
        return Start(scores, self._terms.start.deal_number + 1)

    # For a deal that the players stop. Its result, winners and next start are asked as above.

    def _is_stopped(self) -> bool:
        return in_play(self) is not self

    def _stop(self, points: tuple[int, ...]) -> None:
        """Set ``turn`` for the time between deals, or refuse the *points*."""

    # For a position with no past.

    def _set_up(self, position: Any) -> None:
        """Lay the table out as a *position* has it, in place of :meth:`begin`."""
        raise NotImplementedError

    def _barred(self, seat: Small) -> list[tuple[int, str]]:
        """Return sets of cards that *seat* cannot hold at that table, each with the reason."""
        return []

    def _why_not_hand(self, seat: Small, hand: Mask) -> str | None:
        """Return what else is wrong with a whole *hand* there."""
        return None

    # For the solver.

    def _alike(self, move: Move, hand: Mask) -> Move:
        """Return the legal move of ``turn`` that stands for a *move* and all as good as it."""
        return move

    def _distinct_moves(self, hand: Mask) -> tuple[Any, ...]:
        """Return the legal moves of ``turn`` that stand for themselves."""
        return legal_moves(self, self.turn, hand)


def _packed(sizes: tuple[int, ...]) -> Small:
    packed: Small = 0
    for seat in range(len(sizes)):
        packed |= sizes[seat] << 7 * seat
    return packed


def _lacking(table: Table, deed: str, method: str) -> CardRulesError:
    return CardRulesError(f"{table._terms.game.title} {deed}, so its table needs {method}")


def _next_place(table: Table) -> Mask:
    if not table.stock_size:
        raise CardRulesError(
            f"{table._terms.game.title} takes a card from an empty stock: "
            "set has_stock on the game, and look at stock_size first"
        )
    table._stock_used += 1
    return bit(table._stock_used - 1)


def in_play(table: Table) -> Table:
    """Return a table as it stood before any stop."""
    outcome = table._outcome
    played: Table = table if outcome is None else outcome.stopped_at or table
    return played


def giver_to(table: Table, seat: Small) -> Small:
    """Return the seat whose face-down cards *seat* has received, or else -1."""
    return (table._givers >> 4 * seat & 15) - 1


def first_from(seat: Small, seats: Mask) -> Small:
    """Return the first of some *seats*, going round from *seat*."""
    return index_of(seats & -bit(seat) or seats)


def seats_from(first: int, players: int) -> tuple[int, ...]:
    """Return every seat, in playing order from *first*."""
    return tuple([(first + step) % players for step in range(players)])


def payoffs_for(table: Table, points: tuple[int, ...]) -> tuple[int, ...]:
    """Return a deal's points, signed so that higher is better."""
    return tuple([-number for number in points]) if table._terms.game.lowest_wins else points


def _checked(table: Table, seat: Small, hand: Mask) -> tuple[Any, ...]:
    """Return the actions that a table in plain Python lists, unless they could not be taken."""
    game, listed = table._terms.game, tuple(table.moves(seat, hand) or ())
    if not listed:
        raise CardRulesError(
            f"{game.title} leaves seat {seat} no legal action: "
            "list one in moves, or have play set turn or is_over"
        )
    for move in listed:
        if type(move) not in game.actions:
            mend = "list only instances of the classes in its actions"
            raise CardRulesError(f"{game.title} lists {move!r} in moves: {mend}")
        if move.mask & ~hand:
            mend = "an action's card or cards must come from the hand"
            raise CardRulesError(f"{game.title} lists '{move}' in moves, but {mend}")
    return listed


def legal_moves(table: Table, seat: Small, hand: Mask) -> tuple[Any, ...]:
    """Return the actions of a *seat* in a deal in progress."""
    if table._terms.is_plain:
        is_asked = table.awaited & bit(seat) != 0 if table.awaited else seat == table.turn
        return _checked(table, seat, hand) if is_asked else ()
    listed: Any = table.moves(seat, hand)
    moves: tuple[Any, ...] = listed
    return moves
