"""A table as someone sees it, and how its deal came out, in terms that name no game."""

import functools
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

import attrs

from cardrules._language import Names, Phrase
from cardrules.cards import Card, CardSet
from cardrules.core import Game, Payment, Spot, State, View, Violation, find_game, view
from cardrules.core._events import DealStopped, MatchWon
from cardrules.core._sight import result_of

_NO_WINNER = Phrase("the deal is over", "hết ván", "el joc s'ha acabat")
_WINS = Phrase(
    "seat {seats} wins the deal", "nhà {seats} thắng ván", "el jugador {seats} guanya el joc"
)
_WIN = Phrase(
    "seats {seats:&} win the deal",
    "các nhà {seats:&} thắng ván",
    "els jugadors {seats:&} guanyen el joc",
)
_PLACES = {
    1: Phrase("1st place", "về nhất", "1a posició"),
    2: Phrase("2nd place", "về nhì", "2a posició"),
    3: Phrase("3rd place", "về ba", "3a posició"),
}
_LATER_PLACE = Phrase("{place}th place", "hạng {place}", "{place}a posició")


class Ending(NamedTuple):
    """What a table shows of a finished deal."""

    status: str = ""
    winners: tuple[int, ...] = ()
    """The seats that won the match if it is over, and otherwise those that won the deal."""
    points: tuple[int, ...] = ()
    spots: tuple[Spot, ...] = ()
    bill: tuple[tuple[str, ...], ...] = ()
    """Each payment's sentence, followed by those of its items."""


def _lines(payment: Payment, language: str, names: Names | None) -> Iterator[str]:
    """Yield a payment, and its items unless they would only say it again."""
    sentence, items = payment.describe(language, names=names), payment.items
    is_own = [item.seat for item in items] == [payment.payer]
    if is_own and (items[0].cause == payment.reason or not items[0].cards):
        yield f"{sentence}: {items[0].cards.describe(language)}" if items[0].cards else sentence
    else:
        yield sentence
        yield from (item.describe(language, names=names) for item in items)


_HEADING = Phrase("{game}, deal {number}", "{game}, ván {number}", "{game}, joc {number}")
_SEAT = Phrase("seat {seat}", "nhà {seat}", "jugador {seat}")
_SCORE = Phrase("score {score}", "điểm {score}", "punts {score}")
_CARDS = Phrase("{count} cards", "{count} lá", "{count} cartes")
_ONE_CARD = Phrase("{count} card", "{count} lá", "{count} carta")
_STOCK = Phrase("stock: {size}", "nọc: {size}", "baralla: {size}")
_TO_ACT = Phrase("seat {seats} to act", "đến lượt nhà {seats}", "li toca al jugador {seats}")
_AWAITED = Phrase(
    "seats {seats:&} to act", "đang chờ các nhà {seats:&}", "han de parlar els jugadors {seats:&}"
)


class Place(NamedTuple):
    """One seat: its open ``hand`` in groups, how many more it holds ``face_down``, and its spots.

    A card of its hand that lies in a spot is in neither of those.
    """

    seat: int
    name: str
    score: str
    """Its total, and what the deal added once it is over."""
    is_waiting: bool
    hand: tuple[tuple[Card, ...], ...]
    face_down: int
    unplayable: Mapping[Card, str]
    spots: tuple[Spot, ...]
    has_won: bool
    size: str
    """How many cards it holds, in a game where the players keep count."""


class Scene(NamedTuple):
    """A whole table. ``str`` gives it as plain text."""

    heading: str
    status: str
    viewer: int | None
    clockwise: bool
    places: tuple[Place, ...]
    middle: tuple[Spot, ...]
    marked: Collection[Card]
    """The cards that bear a star, which a note in the middle explains."""
    bill: tuple[tuple[str, ...], ...]

    def around(self) -> list[Place]:
        """Return the places clockwise from the one at the bottom."""
        first = self.viewer or 0
        near, *others = self.places[first:] + self.places[:first]
        return [near, *(others if self.clockwise else reversed(others))]

    def hand_text(self, place: Place) -> str:
        """Return a seat's open hand as text, with a bar between its groups."""
        return " | ".join(map(self._cards_text, place.hand))

    def spots_text(self, spots: Sequence[Spot]) -> str:
        """Return some spots as one line of text."""
        return "; ".join(
            f"{spot.label}: {self._cards_text(spot.cards)}" if spot.cards else spot.label
            for spot in spots
        )

    def _cards_text(self, cards: Sequence[Card]) -> str:
        return " ".join(f"{card}*" if card in self.marked else str(card) for card in cards)

    def __str__(self) -> str:
        lines = [f"{self.heading}: {self.status}"]
        lines += [f"  {self.spots_text([spot])}" for spot in self.middle]
        width = max(len(place.score) for place in self.places)
        for place in self.places:
            hand = self.hand_text(place) or " ".join(["??"] * place.face_down)
            mark = ">" if place.is_waiting else " "
            lines.append(f"{mark} {place.name}  {place.score:<{width}}  {hand}".rstrip())
            if place.spots:
                lines.append(" " * (len(place.name) + 4) + self.spots_text(place.spots))
        lines += ["  " + "\n    ".join(payment) for payment in self.bill]
        return "\n".join(lines)


def scene_of(value: View | State, language: str = "en", names: Names = ()) -> Scene:
    """Return the table of a view or a state."""
    return Stage(find_game(value.game), language, names).scene(value)


class Stage:
    """Sets the scenes of one game in one language, and remembers what the next may share."""

    def __init__(self, game: Game, language: str, names: Names) -> None:
        self._game, self._language, self._names = game, language, names or None
        self._sorted = functools.lru_cache(maxsize=16)(game.sort_hand)
        self._say: Callable[..., str] = functools.lru_cache(maxsize=256)(
            lambda phrase, **fields: phrase.describe(language, names=names or None, **fields)
        )
        self._reason = functools.lru_cache(maxsize=1024)(
            lambda refusal, params: Violation(refusal, params).describe(language, names=names)
        )

    def heading(self, number: int) -> str:
        """Return the heading of a deal."""
        return self._say(_HEADING, game=self._game.title, number=number)

    def scene(self, value: View | State) -> Scene:
        """Return the table as the seat of a view sees it.

        A state has every hand open, and the unplayable cards of ``turn`` marked.
        """
        hands: Sequence[CardSet | None]
        if isinstance(value, View):
            seen, viewer = value, value.seat
            own = [seen.hand if seat == viewer else None for seat in range(len(seen.hand_sizes))]
            hands = getattr(seen, "shown_hands", ()) or own
        else:
            seen, viewer, hands = view(value, value.turn), None, value.hands
        game, scores, is_over = self._game, seen.scores, seen.is_deal_over
        counts = game._shows_counts
        waiting, marks = () if is_over else tuple(sorted(seen.waiting)), game._marks(seen)
        ending = self._ending(seen) if is_over else Ending()
        spots: dict[int | None, tuple[Spot, ...]] = {}
        lying_open: dict[int | None, tuple[Card, ...]] = {}
        for spot in self._spots(seen, ending, dict.fromkeys(marks.values())):
            if spot.kind == "held" and spot.seat is not None:
                if hands[spot.seat] is not None and all(card in marks for card in spot.cards):
                    continue  # an open hand keeps them in its groups, where their marks show
                lying_open[spot.seat] = (*lying_open.get(spot.seat, ()), *spot.cards)
            about = spot.about
            named = attrs.evolve(spot, label=self._say(about[0], seat=about[1])) if about else spot
            spots[spot.seat] = (*spots.get(spot.seat, ()), named)
        idle = seen.unplayable if seen.seat in waiting and _needs_cards(seen) else ()
        places, reasons = [], {card: self._reason(why._refusal, why._params) for card, why in idle}
        for seat, hand in enumerate(hands):
            held = lying_open.get(seat, ())
            size = seen.hand_sizes[seat] if hand is None or counts else 0
            groups = [hand] if hand else []
            if hand and game._grouped:
                holder = seen if isinstance(value, View) else view(value, seat)
                groups = game._grouped(holder, seat, hand)
            if held:
                groups = [group - held for group in groups]
            score = self._say(_SCORE, score=scores[seat])
            place = Place(
                seat,
                self._say(_SEAT, seat=seat),
                f"{score} ({ending.points[seat]:+})" if is_over else score,
                seat in waiting,
                tuple([self._sorted(group) for group in groups if group]),
                size - len(held) if hand is None else 0,
                reasons if seat == seen.seat else {},
                spots.get(seat, ()),
                seat in ending.winners,
                self._say(_ONE_CARD if size == 1 else _CARDS, count=size) if counts else "",
            )
            places.append(place)
        heading, middle = self.heading(seen.deal_number), spots.get(None, ())
        status = ending.status or self._say(_AWAITED if waiting[1:] else _TO_ACT, seats=waiting)
        return Scene(
            heading, status, viewer, game.clockwise, tuple(places), middle, marks, ending.bill
        )

    def _ending(self, seen: View) -> Ending:
        game, language, names, result = self._game, self._language, self._names, result_of(seen)
        standings = () if result.is_stopped else game._standings(result)
        if standings and len(standings[0]) == len(result.points):
            standings = ()
        spots: list[Spot] = []
        place = 1
        for seats in standings:
            label = self._say(_PLACES.get(place, _LATER_PLACE), place=place)
            spots += [Spot(label, seat=seat) for seat in seats]
            place += 1 if game.has_pairs else len(seats)
        first = tuple(standings[0]) if standings else ()
        if result.is_stopped:
            status = DealStopped(seen.ply).describe(language)
        else:
            spots += game._ending(seen, result, language)
            status = self._say(_WIN if first[1:] else _WINS if first else _NO_WINNER, seats=first)
        if seen.is_over:
            won = MatchWon(seen.ply, seen.winners, by_pair=game.has_pairs)
            status += f"; {won.describe(language, names=names)}"
        bill = [tuple(_lines(paid, language, names)) for paid in getattr(result, "payments", ())]
        return Ending(status, seen.winners or first, result.points, tuple(spots), tuple(bill))

    def _spots(self, seen: View, ending: Ending, marks: Collection[Phrase]) -> list[Spot]:
        """Return the game's own spots and its ending's, with any stock and the key to the star."""
        spots = list(self._game.spots(seen, self._language))
        size = seen._table.stock_size if self._game.has_stock else 0
        if size and not any(spot.face_down for spot in spots):
            spots.insert(0, Spot(self._say(_STOCK, size=size), face_down=size))
        return [*spots, *ending.spots, *[Spot(f"* {self._say(word)}") for word in marks]]


def _needs_cards(seen: View) -> bool:
    """Say whether a seat is to play cards or pass for want of any, and not to call or to draw."""
    actions = seen.legal_actions
    if any(action.mask for action in actions):
        return True
    return not seen._table.awaited and all(action.verb == "pass" for action in actions)
