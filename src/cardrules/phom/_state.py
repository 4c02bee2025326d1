"""A state of Phỏm, what a seat knows of it, and a position with no past."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from typing import Any, Self, SupportsIndex

import attrs

from cardrules._checks import integer, listed, one_of
from cardrules._errors import DealError
from cardrules.cards._cards import FRENCH, Card, CardSet, french_card
from cardrules.core import Payment, _positions, _state, _view
from cardrules.core._positions import Facts
from cardrules.core._sight import result_of
from cardrules.melds.masks import is_meld
from cardrules.phom._actions import Action
from cardrules.phom._events import eat_payments
from cardrules.phom._hands import first_card
from cardrules.phom._options import DEALT, Rules, Start
from cardrules.phom._play import Phom
from cardrules.phom._result import WHENS, Result, TableEat, TableMeld
from cardrules.phom._sampling import deal_round


class Fields(_state.Fields):
    """What everyone knows in Phỏm."""

    __slots__ = ()
    _table: Phom
    rules: Rules
    results: tuple[Result, ...]

    @property
    def starter(self) -> int:
        """The seat that was dealt ten cards."""
        starter: int = self._table.start.starter
        return starter

    @property
    def first_down(self) -> int:
        """The seat due to lay down first. Each eat moves it on one seat, unless there is no tái."""
        return self._table.first_down

    @property
    def is_lay_down_turn(self) -> bool:
        """Whether ``turn`` has taken its card with three in its pile, and so may lay down."""
        return self._table.is_lay_down_turn()

    @property
    def stock_size(self) -> int:
        """How many cards the stock holds."""
        return self._table.stock_size

    @property
    def offered(self) -> Card | None:
        """The card just discarded, while ``turn`` has yet to draw or eat."""
        return first_card(self._table.offered) if self._table.offered else None

    @property
    def piles(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's discards, from the bottom up, as evened out after eats."""
        piles = map(self._table.from_the_bottom, range(self._table.players))
        return tuple(tuple(map(FRENCH.at, pile)) for pile in piles)

    @property
    def eaten(self) -> tuple[CardSet, ...]:
        """The cards that each seat has eaten and still holds."""
        return tuple(map(FRENCH.from_mask, map(self._table.eaten, range(self._table.players))))

    @property
    def melds(self) -> tuple[TableMeld, ...]:
        """The melds on the table, in the order laid down."""
        return tuple(TableMeld(m.seat, FRENCH.from_mask(m.cards)) for m in self._table.melds)

    @property
    def payments(self) -> tuple[Payment, ...]:
        """This deal's payments so far. Scores take them in when it ends."""
        result = result_of(self) if self.is_deal_over else None
        return result.payments if isinstance(result, Result) else eat_payments(self._table)


class State(Fields, _state.State):
    """A position in Phỏm."""

    __slots__ = ()
    _action: Action
    _view: "View"

    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards still to be drawn, from the top. Views do not have it."""
        return tuple(map(FRENCH.at, self._secrets._stock[self._table._stock_used :]))

    @property
    def eats(self) -> tuple[TableEat, ...]:
        """This deal's eats, in order, as ``position`` and ``settle`` take them."""
        eats = [(e.seat, e.card, WHENS[(e.fourths >= 0) + e.is_fourth]) for e in self._table.eats]
        return tuple(TableEat(s, first_card(card) if card else None, at) for s, card, at in eats)

    @property
    def laid_off(self) -> tuple[int, ...]:
        """The seats that have laid a card off in this deal."""
        return tuple(s for s in range(self._table.players) if self._table.laid_off >> s & 1)


class View(Fields, _view.ShowsHands):
    """A view of Phỏm."""

    __slots__ = ()
    _state: State
    legal_actions: tuple[Action, ...]
    start: Start


@attrs.frozen
class Position(_positions.Position):
    """After the first discard. Each field is as the state's, with what was left out worked out."""

    piles: tuple[tuple[Card, ...], ...]
    offered: Card | None
    first_down: int
    eaten: tuple[CardSet, ...]
    eats: tuple[TableEat, ...]
    melds: tuple[TableMeld, ...]
    laid_off: tuple[int, ...]

    _deal_round = staticmethod(deal_round)

    @classmethod
    def _read(cls, rules: Rules, facts: Facts) -> Self:
        seats, turn, first = facts.players, facts.turn, facts.seat("first_down")
        melds = tuple(_read_meld(meld, seats) for meld in listed("melds", facts.get("melds", ())))
        piles, offered = _read_piles(facts, melds)
        eaten = facts.by_seat("eaten", FRENCH.cards)
        assumed = [TableEat(seat, card) for seat, cards in enumerate(eaten) for card in cards]
        if melds and first is not None and not rules.tai:  # the piles lack what has been eaten
            for seat, due in enumerate(_spread(3 * seats + (turn - first) % seats, first, seats)):
                eater = (seat + 1) % seats
                assumed += [TableEat(eater)] * (due - len(piles[seat]) - len(eaten[eater]))
        eats = read_eats(facts.get("eats", assumed), rules)
        eaters = [] if rules.tai else [eat.seat for eat in eats]
        made = [len(pile) + eaters.count((seat + 1) % seats) for seat, pile in enumerate(piles)]
        first = (turn - sum(made)) % seats if first is None else first
        _check_discards(made, first, turn, bool(eats))
        laid_off = read_seats("laid_off", facts.get("laid_off", ()), rules)
        for seat in range(seats):
            own = [meld.cards for meld in melds if meld.seat == seat]
            is_in_turn = seat == turn and offered is None
            had_a_turn = made[seat] == 4 or (sum(made) >= 3 * seats and is_in_turn)
            may_have_tai = rules.tai and sum(made) + (offered is None) > 3 * seats
            if own and not (had_a_turn or may_have_tai):
                raise DealError(f"seat {seat} has a meld on the table, but has not laid down yet")
            if (made[seat] == 4 or (own and not is_in_turn)) and eaten[seat]:
                raise DealError(f"seat {seat} has laid down, so it cannot still hold {eaten[seat]}")
            _check_eats(seat, eats, eaten[seat], own)
            size, most = facts.hand_sizes[seat], DEALT + is_in_turn - 3 * len(own)
            if not (1 if own else most) <= size <= most:
                wanted = f"from 1 to {most}, since it has laid down" if own else most
                raise DealError(f"seat {seat}'s hand has {size} cards, but must have {wanted}")
            if size + sum(map(len, own)) < DEALT + is_in_turn:
                laid_off |= {seat}
            if seat in laid_off and not (own and rules.layoffs):
                raise DealError(f"seat {seat} cannot have laid off: check its hand and the melds")
        if sum(made) < 3 * seats and any(eat.when == "fourth_discard" for eat in eats):
            raise DealError("eats has a fourth discard, but the last round has not begun")
        table = piles, offered, first, eaten, eats, melds, tuple(sorted(laid_off))
        return cls(*table, turn=turn, hand_sizes=facts.hand_sizes)

    def _places(self) -> Iterator[tuple[str, Iterable[Card]]]:
        yield from ((f"seat {seat}'s pile", pile) for seat, pile in enumerate(self.piles))
        yield from ((f"a meld of seat {meld.seat}", meld.cards) for meld in self.melds)

    def _check(self) -> None:
        eaten = [(f"seat {seat}'s eaten cards", cards) for seat, cards in enumerate(self.eaten)]
        _positions._once_each([*eaten, *self._places()], FRENCH.cards(FRENCH))
        found = sum(self.hand_sizes) + sum(len(meld.cards) for meld in self.melds)
        if found != (dealt := DEALT * len(self.piles) + (self.offered is None)):
            raise DealError(f"the hands and melds must have {dealt} cards in all, not {found}")


def _parts(name: str, value: Any, kind: Any) -> list[Any]:
    """Return the fields of a value of some *kind*, given as one, as a mapping or in order."""
    names = list(attrs.fields_dict(kind))
    given = attrs.asdict(value, recurse=False) if isinstance(value, kind) else value
    if not isinstance(given, Mapping):
        given = dict(zip([*names, "more"], listed(f"each of {name}", given), strict=False))
    if not set(given) <= set(names):
        raise DealError(f"each of {name} has only these: {', '.join(names)}")
    return [given.get(field) for field in names]


def _read_meld(value: object, seats: int) -> TableMeld:
    seat, cards = _parts("melds", value, TableMeld)
    meld = TableMeld(integer("the seat of a meld", seat, 0, seats - 1), FRENCH.cards(cards))
    if not is_meld(meld.cards.mask):
        raise DealError(f"'{meld.cards}' is not a meld")
    return meld


def _read_piles(facts: Facts, melds: Sequence[TableMeld]) -> tuple[Any, Card | None]:
    """Return the piles and the card on offer. Either tells of the other."""
    piles, victim = list(facts.by_seat("piles", FRENCH.sequence)), (facts.turn - 1) % facts.players
    cards = sum(facts.hand_sizes) + sum(len(meld.cards) for meld in melds)
    top = piles[victim][-1] if piles[victim] and cards <= DEALT * facts.players else None
    given = facts.fields.get("offered", top)
    offered = None if given is None else french_card(given)
    if offered is not None and not any(offered in pile for pile in piles):
        piles[victim] += (offered,)
    if offered is not None and piles[victim][-1:] != (offered,):
        raise DealError(f"{offered} is on offer, so it must be on top of seat {victim}'s pile")
    return tuple(piles), offered


def read_eats(given: object, rules: Rules) -> tuple[TableEat, ...]:
    """Return some eats in the order made, checked. A seat alone stands for an early eat."""
    eats = []
    for value in listed("eats", given):
        is_seat = isinstance(value, SupportsIndex)
        seat, card, when = _parts("eats", [value] if is_seat else value, TableEat)
        seat = integer("the seat of an eat", seat, 0, rules.players - 1)
        when = one_of("time of an eat", "early" if when is None else when, WHENS)
        eats.append(TableEat(seat, None if card is None else french_card(card), when))
    for eat in eats:
        own = [other.when for other in eats if other.seat == eat.seat]
        if len(own) > 3:
            raise DealError(f"seat {eat.seat} cannot eat more than three cards")
        if not rules.tai and len(own) - own.count("early") > 1:
            raise DealError(f"without tái, seat {eat.seat} has only one turn in the last round")
        if eat.card and [other.card for other in eats].count(eat.card) > 1:
            raise DealError(f"{eat.card} is eaten twice")
    if eats != sorted(eats, key=lambda eat: WHENS.index(eat.when)):
        raise DealError(f"eats must be in the order made, which is {', '.join(WHENS)}")
    return tuple(eats)


def read_seats(name: str, given: Any, rules: Rules) -> set[int]:
    """Return some seats, checked."""
    seats = given if isinstance(given, Set) else listed(name, given)
    return {integer(f"each of {name}", seat, 0, rules.players - 1) for seat in seats}


def _spread(discards: int, first: int, seats: int) -> list[int]:
    """Return each seat's number of so many *discards*, which go round from the *first*."""
    return [discards // seats + ((s - first) % seats < discards % seats) for s in range(seats)]


def _check_discards(made: list[int], first: int, turn: int, has_eats: bool) -> None:
    total, seats = sum(made), len(made)
    if not (total or has_eats) or total >= 4 * seats:
        raise DealError("a position comes after the first discard and before the last: see piles")
    if made != _spread(total, first, seats) or turn != (first + total) % seats:
        raise DealError(
            f"the piles count {made} discards, but those go round evenly from first_down, "
            f"seat {first}, and stop before turn, seat {turn}"
        )


def _check_eats(seat: int, eats: Sequence[TableEat], held: CardSet, melds: list[CardSet]) -> None:
    """Each card that a seat ate is still *held*, or lies in a meld of its own."""
    own = [eat.card for eat in eats if eat.seat == seat]
    laid = [card for card in own if card and card not in held]
    in_melds = sum(any(card in meld for card in laid) for meld in melds)
    if not len(laid) == in_melds <= len(own) - len(held) <= len(melds):
        raise DealError(f"the eats of seat {seat} do not agree with its eaten cards and its melds")
