"""Draws the secrets of a deal that gives a view, each such deal as likely as any other."""

from itertools import accumulate
from operator import mul
from typing import Any, Final

from cardrules._errors import CardRulesError
from cardrules._native import let_others_in, mypyc_attr
from cardrules.cards import Dice, bit
from cardrules.cards.masks import NO_CARDS, Mask, Small, count, index_of, lowest, without_lowest
from cardrules.core import Secrets, Sight, Table, owner, tables_to
from cardrules.core._moving import blank_table, is_face_down, last_move, refusal, table_after, tell
from cardrules.core._positions import why_not_held
from cardrules.core._secrets import UNSEEN, given, lays_of, no_shares, share, with_laid
from cardrules.core._sight import points_at, secrets_before, view_at
from cardrules.core._table import SPECTATOR, giver_to, in_play

_MOST_PLACES: Final = 10
_ROOM_BITS: Final = 6
_ROOM: Final = 63
_FACTORIALS: Final[list[float]] = list(accumulate(map(float, range(1, 53)), mul, initial=1.0))


class _Fork:
    """A ``place`` open to the next card, with the fork for the card after it there.

    ``other`` has the other places open to this card, and ``ways`` counts those and this one.
    """

    def __init__(
        self, ways: float, place: Small, after: "_Fork | None", other: "_Fork | None"
    ) -> None:
        self.ways: Final = ways
        self.place: Final = place
        self.after: Final = after
        self.other: Final = other


_NO_WAY: Final = _Fork(0.0, 0, None, None)


class Placing:
    """The ways to put *cards* in up to ten places of these *sizes*, filling them all.

    Each place takes only the cards that *allowed* gives it. ``ways`` is how many ways there
    are, which may be 0; it weighs one placing against another.
    """

    def __init__(self, cards: Mask, sizes: list[int], allowed: list[int]) -> None:
        if len(sizes) > _MOST_PLACES:
            raise ValueError(f"there may be {_MOST_PLACES} places, not {len(sizes)}")
        fits = sum(sizes) == int(count(cards)) and all([size >= 0 for size in sizes])
        sizes = sizes if fits else []
        self._sizes: Final = list(sizes)
        self._open: Final = [allowed[at] & cards if sizes[at] else 0 for at in range(len(sizes))]
        once: Mask = 0
        twice: Mask = 0
        for takes in self._open:
            twice |= once & takes
            once |= takes
        self._fixed: Final = [takes & ~twice for takes in self._open]
        room: Small = 0
        free, fits = twice, fits and once == cards
        for at in range(len(sizes)):
            left: Small = sizes[at] - count(self._fixed[at])
            fits = fits and left >= 0
            if left > 0:
                room |= left << _ROOM_BITS * at
                free &= self._open[at]
        self._free: Final = free
        self._bound: Final = twice & ~free
        self._forks: Final[dict[int, _Fork]] = {}
        self._root: Final = self._fork(self._bound, room) if fits else _NO_WAY
        self.ways: Final = self._root.ways

    def _fork(self, cards: Mask, room: Small) -> _Fork:
        """Count the ways to place the bound *cards* still to come, and then the free ones."""
        fork = self._forks.get(room)
        if fork is not None:
            return fork
        fork = _NO_WAY
        if not cards:
            ways = _FACTORIALS[count(self._free)]
            for at in range(len(self._sizes)):
                ways /= _FACTORIALS[room >> _ROOM_BITS * at & _ROOM]
            fork = _Fork(ways, 0, None, None)
        for at in range(len(self._sizes)):
            if room >> _ROOM_BITS * at & _ROOM and self._open[at] & lowest(cards):
                rest = self._fork(without_lowest(cards), room - (1 << _ROOM_BITS * at))
                if rest.ways > 0.0:
                    fork = _Fork(fork.ways + rest.ways, at, rest, fork)
        self._forks[room] = fork
        return fork

    def draw(self, dice: Dice) -> list[int]:
        """Return the cards of each place. There must be some way."""
        ones = twos = fours = eights = NO_CARDS  # each has one binary digit of every card's place
        fork, cards = self._root, self._bound
        while fork.after is not None:
            lot = dice.fraction() * fork.ways
            while fork.other is not None and lot < fork.other.ways:
                fork = fork.other
            card, place = lowest(cards), fork.place
            ones |= card * (place & 1)
            twos |= card * (place >> 1 & 1)
            fours |= card * (place >> 2 & 1)
            eights |= card * (place >> 3)
            fork, cards = fork.after or fork, without_lowest(cards)
        held = list(self._fixed)
        free = self._free
        for at in range(len(held)):
            place = at
            cards = self._bound & (ones ^ (place & 1) - 1) & (twos ^ (place >> 1 & 1) - 1)
            cards &= (fours ^ (place >> 2 & 1) - 1) & (eights ^ (place >> 3) - 1)
            cards |= held[at]
            more = dice.some(free, self._sizes[at] - count(cards))
            held[at] = cards | more
            free &= ~more
        return held


NO_DEAL: Final = "found no deal that fits this view"


@mypyc_attr(allow_interpreted_subclasses=True)
class Sampling:
    """Draws from one view: its ``table``, the secrets ``seen``, the ``viewer`` and its ``hand``.

    This base serves any game. Each card that a seat has shown goes to one of the free places that
    the seat had by then, the rest fill what is left, and the draw is rejected if anything would
    have gone otherwise. A game adds clues of its own only to reject less often.
    """

    def __init__(self, view: Sight) -> None:
        self.table: Final[Any] = view._table
        self.seen: Final = view._secrets
        self.viewer: Final = view._viewer
        self.hand: Final = view._hand
        self.most_attempts = 200_000  # before deciding that no deal fits

    def attempt(self, dice: Dice) -> Secrets | None:
        """Return secrets that give the view, or ``None`` to be asked again.

        Among those returned, each deal that gives the view must be equally likely.
        """
        secrets = _Places(self.table, self.seen, self.viewer, dice).filled()
        return secrets if secrets is not None and self.fits(secrets) else None

    def draw(self, dice: Dice) -> Secrets:
        """Return secrets that give the view."""
        for _ in range(self.most_attempts):
            secrets = self.attempt(dice)
            if secrets is not None:
                return secrets
            let_others_in()
        raise CardRulesError(NO_DEAL)

    def fits(self, secrets: Secrets) -> bool:
        """Say whether every move, announcement and score would have been as it was."""
        table: Table = self.table
        outcome = table._outcome
        if outcome is not None:
            hands = tuple(table._hands(secrets)) if outcome.shown else ()
            if hands != outcome.shown or points_at(table, secrets) != outcome.points:
                return False
        while announces_alike(table, secrets):
            before = table._before
            if before is None:
                seats = range(0 if table._terms.position is None else table.players)
                return not any([why_not_held(table, s, secrets.dealt(s)) for s in seats])
            seat, move = table._actor, last_move(table)
            if is_face_down(move):
                move = table._terms.game._turned_over(move.verb, secrets._last_laid)
            table, secrets = before, secrets_before(table, secrets)
            if refusal(table, seat, table.hand(seat, secrets), move) is not None:
                break
        return False


def announces_alike(table: Table, secrets: Secrets) -> bool:
    """Say whether *secrets* would announce all that was announced in reaching a *table*."""
    if table._told is None:
        return True
    before = table._before
    again: Table = (
        table_after(before, table._actor, last_move(table)) if before else blank_table(table._terms)
    )
    for told in table._told:
        if again.look(secrets) != told:
            return False
        tell(again, told)
    return True


def sampling_of(view: Sight) -> Sampling:
    """Return what draws from a view in its game."""
    table = in_play(view._table)  # stopping a deal tells nothing of its cards
    seen = view if table is view._table else view_at(table, view._secrets, view._viewer)
    sampling: Sampling = (table._terms.game._sampling or Sampling)(seen)
    return sampling


class _Places:
    """One draw. A place is a position in the stock, or after those a card dealt to a seat.

    ``cards`` has the card in each place, or 0, and ``held`` the places that each seat holds and
    has not been seen to play from.
    """

    def __init__(self, table: Table, seen: Secrets, viewer: Small, dice: Dice) -> None:
        self.table: Final = table
        self.seen: Final = seen
        self.viewer: Final = viewer
        self.dice: Final = dice
        self.cards: Final = [0 if index == UNSEEN else 1 << index for index in seen._stock]
        self.held: Final[list[list[int]]] = []
        for size in table._terms.sizes:
            self.held.append(list(range(len(self.cards), len(self.cards) + size)))
            self.cards.extend([0] * size)
        self.placed: Mask = sum(self.cards) | ~table._terms.cards
        self.lays: Final[list[tuple[int, list[int]]]] = []
        self.in_doubt = NO_CARDS  # the seats whose number of free places depends on the draw

    def filled(self) -> Secrets | None:
        """Return the secrets, unless the cards shown find no places."""
        tables, laid, seen = tables_to(self.table), lays_of(self.seen), self.seen
        if self.viewer != SPECTATOR and not self.place(tables[0], self.viewer, seen._dealt[0]):
            return None
        for table in tables:
            before = table._before
            if before is not None and is_face_down(table._move):
                if not self.lay(before, table._actor, laid.pop(0)[1], last_move(table)._size):
                    return None
            elif before is not None and not self.part(before, table._actor, last_move(table).mask):
                return None
            self.gain(before, table)
        outcome = self.table._outcome
        for seat, hand in enumerate(() if outcome is None else outcome.shown):
            if not self.place(self.table, seat, hand):
                return None
        return self.secrets()

    def place(self, table: Table, seat: Small, cards: Mask) -> bool:
        """Put each of some *cards* that has no place yet in any free place that *seat* holds."""
        cards &= ~self.placed
        self.placed |= cards
        while cards:
            free = [place for place in self.held[seat] if not self.cards[place]]
            # Every draw must choose among equally many, or some deals would be favoured.
            choices = table.hand_size(seat) if self.in_doubt & bit(seat) else len(free) or 1
            at = self.dice.below(choices)
            if at >= len(free):
                return False
            self.cards[free[at]] = lowest(cards)
            cards &= cards - 1
        return True

    def part(self, table: Table, seat: Small, cards: Mask) -> bool:
        """Take some known *cards* from a seat."""
        is_placed = self.place(table, seat, cards)
        self.held[seat] = [place for place in self.held[seat] if not self.cards[place] & cards]
        return is_placed

    def lay(self, table: Table, seat: Small, cards: Mask, size: Small) -> bool:
        """Lay some known *cards* face down, or else any *size* of those that *seat* holds."""
        held = self.held[seat]
        if not cards:
            if any([self.cards[place] for place in held]):
                self.in_doubt |= bit(seat)
            self.lays.append((seat, self.dice.shuffle(held)[:size]))
            del held[:size]
            return True
        is_held = self.part(table, seat, cards)
        self.lays.append((seat, [place for place in held if self.cards[place] & cards]))
        return is_held and len(self.lays[-1][1]) == size

    def gain(self, before: Table | None, table: Table) -> None:
        """Give each seat what it drew, picked up or received on the way to a *table*."""
        for place in range(0 if before is None else before._stock_used, table._stock_used):
            if table._draws[0] & bit(place):
                self.held[owner(table._draws, bit(place))].append(place)
        for seat in range(table.players):
            had = NO_CARDS if before is None else share(before._open, seat)
            if picked := share(table._open, seat) & ~had:
                self.held[seat] += [at for at, card in enumerate(self.cards) if card & picked]
            giver = giver_to(table, seat)
            if before is not None and giver != giver_to(before, seat):
                self.held[seat] += [at for by, places in self.lays if by == giver for at in places]
                if self.in_doubt & bit(giver):
                    self.in_doubt |= bit(seat)

    def secrets(self) -> Secrets:
        """Fill the free places at random, and return what then lies where."""
        terms, cards = self.table._terms, self.cards
        left: Mask = terms.cards & ~self.placed
        for place in range(len(cards)):
            if not cards[place]:
                card = self.dice.pick(left)
                cards[place], left = card, left & ~card
        dealt, at = no_shares(), terms.stock_size
        for seat, size in enumerate(terms.sizes):
            dealt, at = given(dealt, seat, sum(cards[at : at + size])), at + size
        secrets = Secrets(dealt, bytes([index_of(card) for card in cards[: terms.stock_size]]))
        for seat, places in self.lays:
            secrets = with_laid(secrets, seat, sum([cards[place] for place in places]))
        return secrets
