"""Exact payoffs with every card open, by alpha-beta search on null windows.

A plain ending of tricks, where only the points in the cards are left, is searched on masks alone.
A card there is its *place*: the suits have 14 bits each, from the lowest card up, so that higher
cards are higher bits and a spare bit ends each suit.
"""

from typing import Any, Final

from cardrules._errors import CardRulesError
from cardrules._native import let_others_in
from cardrules.cards.masks import EVERY_RANK, NO_CARDS, Mask, Small, bit, index_of, lowest
from cardrules.core import Move, Secrets, Table, advance, owner
from cardrules.core._secrets import given, no_shares, share
from cardrules.core._sight import points_at
from cardrules.kit._policy import policy_of
from cardrules.kit._tricks import Tricks

TOO_LARGE: Final = "the position is too large to solve"
ACTION: Final[Small] = 32
"""The work of an action on a table, where a card of a plain ending is 1."""
_PLACES: Final[Mask] = 0x1FFF | 0x1FFF << 14 | 0x1FFF << 28 | 0x1FFF << 42
_SUITS: Final[Small] = 4
_MOST_KEPT: Final = 500_000
"""How many positions are remembered before all are forgotten, which bounds the memory."""


class Work:
    """Counts a search's work, and raises past a *limit* of actions."""

    def __init__(self, limit: int) -> None:
        self._limit: Final = limit
        self._left: Small = min(limit, 1 << 50) * ACTION

    def do(self, amount: Small) -> None:
        """Count some more."""
        self._left -= amount
        if self._left < 0:
            raise CardRulesError(
                f"{TOO_LARGE} within the limit of {self._limit:,} actions: "
                "give solve a higher limit, or a position with fewer cards"
            )
        if self._left & 0x7FFF < amount:
            let_others_in()


class Ending:
    """A *side* plays for the *takers* to take points, and the rest play against it.

    The last trick is worth *last* more. It serves every table of a deal with these *secrets*.
    """

    def __init__(
        self, table: Tricks, secrets: Secrets, side: Mask, takers: Mask, last: Small, work: Work
    ) -> None:
        self.secrets: Final = secrets
        self._side: Final = side
        self._takers: Final = takers
        self._last: Final = last
        self._work: Final = work
        self._players: Final = table.players
        self._order: Final = table.plays.in_order
        self._length: Final[Small] = len(self._order) // 4
        worths, by_place = table.worths() or b"", bytearray(56)
        for at, index in enumerate(self._order):
            by_place[at // self._length * 14 + at % self._length] = worths[index]
        self._worths: Final = bytes(by_place)
        self._blanks: Final[Mask] = sum([1 << at for at in range(56) if by_place[at] == 0])
        self._ones: Final[Mask] = sum([1 << at for at in range(56) if by_place[at] == 1])
        self._holders = no_shares()
        for seat in range(table.players):
            cards = self._placed(table.hand(seat, secrets) | table.played(seat))
            self._holders = given(self._holders, seat, cards)
        self._patterns: Final[dict[int, int]] = {}
        self._stand_ins: Final = [-1] * (4 << self._length)
        self._known: Final[dict[int, int]] = {}  # the least, and 256 times the most
        self._merits: Final = [0] * 57 * 64  # of each card, by the card that is winning the trick

    def _placed(self, cards: Mask) -> Mask:
        places = NO_CARDS
        for at in range(len(self._order)):
            if cards & bit(self._order[at]):
                places |= bit(at // self._length * 14 + at % self._length)
        return places

    def _worth(self, cards: Mask) -> Small:
        total: Small = 0
        while cards:
            total, cards = total + self._worths[index_of(cards)], cards & cards - 1
        return total

    def left(self, table: Tricks) -> Small:
        """Return the points that nobody has taken."""
        return self._worth(self._holders[0] & ~self._placed(table.taken)) + self._last

    def bound(self, table: Tricks, left: Small, aim: Small) -> Small:
        """Return a bound on the takers' points: lower if it reaches *aim*, and else upper."""
        live = self._holders[0] & ~self._placed(table.gone)
        trick = self._placed(table.gone & ~table.taken) if table.led else NO_CARDS
        top = trick & share(self._holders, table.winner)
        return self._play(live, table.leader, table.turn, top, self._worth(trick), left, aim)

    def _lead(self, live: Mask, leader: Small, left: Small, aim: Small) -> Small:
        """Between tricks only the order of the *live* cards matters, and not their ranks."""
        if aim <= 0 or aim > left:
            return left if aim > left else NO_CARDS
        key = leader
        for suit in range(_SUITS):
            key = key << 13 | self._stand_in(suit, live >> 14 * suit & EVERY_RANK)
        key ^= key >> 13 ^ key >> 29  # a dict goes by an int's lowest bits
        bounds: Small = self._known.get(key, left << 8)
        least, most = bounds & 255, bounds >> 8
        if least >= aim or most < aim:
            return most if most < aim else least
        points = self._play(live, leader, leader, NO_CARDS, 0, left, aim)
        if len(self._known) >= _MOST_KEPT:
            self._known.clear()
        self._known[key] = points | most << 8 if points >= aim else least | points << 8
        return points

    def _stand_in(self, suit: Small, ranks: Mask) -> Mask:
        """Return the first *ranks* of a suit met with the same holders and worths, in order."""
        first: Mask = self._stand_ins[suit << self._length | ranks]
        if first < 0:
            pattern, cards = int(suit) + 1, ranks << 14 * suit
            while cards:
                digit = 8 * self._worth(lowest(cards)) + owner(self._holders, lowest(cards))
                pattern, cards = 256 * pattern + int(digit), cards & cards - 1
            first = self._patterns.setdefault(pattern, ranks)
            self._stand_ins[suit << self._length | ranks] = first
        return first

    def _play(
        self, live: Mask, leader: Small, turn: Small, top: Mask, pot: Small, left: Small, aim: Small
    ) -> Small:
        """Try the cards of *turn*, best first, in a trick worth a *pot* that *top* is winning."""
        hand, row, led = share(self._holders, turn) & live, NO_CARDS, NO_CARDS
        if top:
            row, led = 64 * index_of(top) + 64, EVERY_RANK << index_of(top) // 14 * 14
        cards, gaps = hand & led or hand, _PLACES & ~(live | top)
        cards &= ~_touching(cards & self._blanks, gaps) & ~_touching(cards & self._ones, gaps)
        is_ours, has_choice = self._side & bit(turn) != 0, cards & cards - 1 != 0
        after = turn + 1 if turn + 1 < self._players else NO_CARDS
        best = NO_CARDS if is_ours else left
        while cards:
            self._work.do(1)
            at = self._likeliest(cards, row)
            card, worth = bit(at), pot + self._worths[at]
            cards, rest = cards & ~card, live & ~card
            winning = card if not top or card & led > top else top
            if after != leader:
                points = self._play(rest, leader, after, winning, worth, left, aim)
            else:
                winner, worth = owner(self._holders, winning), worth if rest else left
                points = worth * (self._takers >> winner & 1)
                points += self._lead(rest, winner, left - worth, aim - points)
            if (points > best) == is_ours:
                best = points
            is_enough = (points >= aim) == is_ours
            if has_choice:
                merit: Small = self._merits[row + at]
                self._merits[row + at] = merit + left if is_enough else merit - left
            if is_enough:
                break
        return best

    def _likeliest(self, cards: Mask, row: Small) -> Small:
        """Return the place of the card that has most often been enough."""
        best, cards = index_of(cards), cards & cards - 1
        while cards:
            if self._merits[row + index_of(cards)] > self._merits[row + best]:
                best = index_of(cards)
            cards &= cards - 1
        return best


def _touching(cards: Mask, gaps: Mask) -> Mask:
    """Return each of *cards* that has another below it, with only *gaps* between."""
    return gaps + (cards << 1) & cards


_DEEPEST: Final = 400


class Solver:
    """Finds what ``turn`` gets if it and its partner play their best, and the rest against them."""

    def __init__(self, table: Table, limit: int) -> None:
        game, seat = table._terms.game, table.turn
        partner = (seat + table.players // 2) % table.players
        self._seat: Final = seat
        self._side: Final[Mask] = bit(seat) | bit(partner if game.has_pairs else seat)
        self._sign: Final = -1 if game.lowest_wins else 1
        self._policy: Final = policy_of(game)
        self._work: Final = Work(limit)
        self._known: Final[dict[object, tuple[int | None, int | None]]] = {}
        self._ending: Ending | None = None

    def payoff_after(self, table: Table, secrets: Secrets, move: Move, guess: int) -> int:
        """Return the payoff once ``turn`` makes a *move*, closing in on it from a *guess*."""
        least: int | None = None
        most: int | None = None
        while least is None or least != most:
            aim = guess + 1 if guess == least else guess
            guess = self._after(table._copy(), secrets, move, aim, 0)
            least, most = (guess, most) if guess >= aim else (least, guess)
        return guess

    def _after(self, table: Table, secrets: Secrets, move: Move, aim: int, depth: Small) -> int:
        """Make a *move* in place, and any that are then forced, and return a bound on the payoff.

        It is a lower bound if it reaches *aim*, and else an upper one.
        """
        if depth > _DEEPEST:
            raise CardRulesError(f"{TOO_LARGE}: its deal can last over {_DEEPEST} more choices")
        moves: tuple[Any, ...] = (move,)
        while len(moves) == 1:
            self._work.do(ACTION)
            secrets = advance(table, secrets, table.turn, moves[0])
            if table.is_over:
                return self._sign * points_at(table, secrets)[self._seat]
            if isinstance(table, Tricks) and (terms := table.plain_ending(self._seat)):
                return self._plain(table, secrets, terms, aim)
            hand = table.hand(table.turn, secrets)
            moves = table._distinct_moves(hand)
        key: object = None  # a position in mid-trick is seldom met by two ways
        if not (isinstance(table, Tricks) and table.led):
            key = table.turn, tuple(table._hands(secrets)), table._key(secrets)
        least, most = self._known.get(key, (None, None))
        if least is not None and least >= aim:
            return least
        if most is not None and most < aim:
            return most
        is_ours, payoffs = self._side & bit(table.turn) != 0, []
        first = table._alike(self._policy.choose(table, table.turn, hand), hand)
        for each in [m for m in moves if m is first] + [m for m in moves if m is not first]:
            payoffs.append(self._after(table._copy(), secrets, each, aim, depth + 1))
            if (payoffs[-1] >= aim) == is_ours:
                break
        best = max(payoffs) if is_ours else min(payoffs)
        if key is not None:
            if len(self._known) >= _MOST_KEPT:
                self._known.clear()
            self._known[key] = (best, most) if best >= aim else (least, best)
        return best

    def _plain(self, table: Tricks, secrets: Secrets, terms: tuple[int, int, int], aim: int) -> int:
        """Return such a bound in a plain ending. Bad points are for the others to take."""
        (so_far, last, point), ending = terms, self._ending
        if ending is None or ending.secrets is not secrets:
            takers = self._side if self._sign > 0 else ~self._side
            ending = self._ending = Ending(table, secrets, self._side, takers, last, self._work)
        left = int(ending.left(table))
        least = so_far if self._sign > 0 else -so_far - left
        needed = max(0, min(aim * point - least, left + 1))
        return (least + int(ending.bound(table, left, needed))) // point
