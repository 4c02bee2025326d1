"""The table of Phỏm: what the eats, melds and lay-offs have left for all to see."""

from typing import Final, final

from cardrules.cards import FRENCH
from cardrules.cards.masks import NO_CARDS, Mask, Small, bit, holds, lowest, together
from cardrules.kit import next_seat
from cardrules.melds.masks import extensions
from cardrules.phom._hands import HeldCards, with_more
from cardrules.phom._options import Rules

_NO_SEATS: Final[Mask] = 0
_NO_TURNS: Final[Mask] = 0
_PACK: Final[Mask] = FRENCH.mask


@final
class Agreed:
    """What holds for a whole deal."""

    __slots__ = ("hold_back", "layoffs", "players", "rules", "starter", "tai", "u_khan")

    def __init__(self, rules: Rules, starter: Small) -> None:
        self.rules: Final = rules
        self.starter: Final = starter
        self.players: Final[Small] = rules.players
        self.u_khan: Final = rules.u_khan
        self.hold_back: Final = rules.hold_back
        self.layoffs: Final = rules.layoffs
        self.tai: Final = rules.tai


@final
class EatenCard:
    """A ``card`` that ``seat`` ate from ``victim``, after ``discards`` had been made in all.

    The piles then held so many ``fourths``: 0 if each held three, and less before that.
    """

    __slots__ = ("card", "discards", "fourths", "is_fourth", "seat", "victim")

    def __init__(self, table: "Table", seat: Small, card: Mask, discards: Small) -> None:
        players: Small = table.agreed.players
        self.seat: Final = seat
        self.victim: Final = (seat + players - 1) % players
        self.card: Final = card
        self.discards: Final = discards
        self.fourths: Final[Small] = table.in_piles(discards) - 3 * players
        self.is_fourth: Final = self.fourths > 0


@final
class LaidMeld:
    """A meld on the table. It is named by its lowest card, and ``fits`` would each extend it."""

    __slots__ = ("cards", "fits", "name", "seat")

    def __init__(self, seat: Small, cards: Mask) -> None:
        self.seat: Final = seat
        self.cards: Final = cards
        self.name: Final = lowest(cards)
        self.fits: Final = extensions(cards, _PACK)


@final
class Table:
    """The ``eats`` and ``melds`` so far. Their cards are ``eaten`` and ``laid``, and by seat
    ``eaten_by`` and ``laid_by``. A card that ``fits`` could be laid off.

    ``melders`` and ``laid_off`` are the seats that have laid a meld down, and a card off.
    ``eating_turns`` has a bit for each eat, at the number of discards made before it.
    """

    __slots__ = (
        "agreed",
        "eaten",
        "eaten_by",
        "eating_turns",
        "eats",
        "fits",
        "laid",
        "laid_by",
        "laid_off",
        "melders",
        "melds",
        "shifts",
    )

    def __init__(
        self,
        agreed: Agreed,
        eats: tuple[EatenCard, ...],
        melds: tuple[LaidMeld, ...],
        laid_off: Mask,
    ) -> None:
        eaten, laid, fits, melders, turns = NO_CARDS, NO_CARDS, NO_CARDS, _NO_SEATS, _NO_TURNS
        eaten_by: HeldCards = (NO_CARDS, NO_CARDS, NO_CARDS, NO_CARDS)
        laid_by = eaten_by
        for eat in eats:
            eaten, eaten_by = together(eaten, eat.card), with_more(eaten_by, eat.seat, eat.card)
            turns = together(turns, bit(eat.discards))
        for meld in melds:
            laid, laid_by = together(laid, meld.cards), with_more(laid_by, meld.seat, meld.cards)
            fits, melders = together(fits, meld.fits), together(melders, bit(meld.seat))
        self.agreed: Final[Agreed] = agreed
        self.eats: Final = eats
        self.melds: Final = melds
        self.laid_off: Final = laid_off
        self.eaten: Final = eaten
        self.laid: Final = laid
        self.eaten_by: Final = eaten_by
        self.laid_by: Final = laid_by
        self.fits: Final = fits
        self.melders: Final = melders
        self.eating_turns: Final = turns
        self.shifts: Final[Small] = len(eats) if agreed.tai else 0

    def in_piles(self, discards: Small) -> Small:
        """Each eat takes a discard out of the count, unless there is no tái."""
        return discards - self.shifts

    def is_last_round(self, discards: Small) -> bool:
        """A seat lays down when, having taken its card, it has three in its pile."""
        return self.in_piles(discards) >= 3 * self.agreed.players

    def is_played_out(self, discards: Small) -> bool:
        """The deal ends when every pile holds four."""
        return self.in_piles(discards) == 4 * self.agreed.players

    def first_down(self) -> Small:
        """The starter is due to lay down first, and each eat moves that on one seat."""
        return (self.agreed.starter + self.shifts) % self.agreed.players

    def seat_after(self, seat: Small) -> Small:
        """Return the seat that plays after *seat*."""
        return next_seat(seat, self.agreed.players)

    def has_melded(self, seat: Small) -> bool:
        """Say whether *seat* has a meld on the table."""
        return holds(self.melders, bit(seat))

    def has_laid_off(self, seat: Small) -> bool:
        """Say whether *seat* has laid off a card in this deal."""
        return holds(self.laid_off, bit(seat))

    def meld_with(self, card: Mask) -> LaidMeld | None:
        """Return the meld that holds *card*."""
        for meld in self.melds:
            if holds(meld.cards, card):
                return meld
        return None

    def name_of(self, card: Mask) -> Mask:
        """Return the card that names the meld with *card* in it, or else *card* itself."""
        meld = self.meld_with(card)
        return card if meld is None else meld.name

    def after_eat(self, seat: Small, card: Mask, discards: Small) -> "Table":
        """Return the table after *seat* eats *card*."""
        eats = self.eats + (EatenCard(self, seat, card, discards),)
        return Table(self.agreed, eats, self.melds, self.laid_off)

    def after_meld(self, seat: Small, cards: Mask) -> "Table":
        """Return the table with another meld."""
        return Table(self.agreed, self.eats, self.melds + (LaidMeld(seat, cards),), self.laid_off)

    def after_layoff(self, seat: Small, card: Mask, on: Mask) -> "Table":
        """Return the table after *seat* adds *card* to the meld named by *on*."""
        melds = [
            LaidMeld(meld.seat, together(meld.cards, card)) if meld.name == on else meld
            for meld in self.melds
        ]
        return Table(self.agreed, self.eats, tuple(melds), together(self.laid_off, bit(seat)))


def bare_table(rules: Rules, starter: Small) -> Table:
    """Return the table as a deal begins."""
    return Table(Agreed(rules, starter), (), (), _NO_SEATS)
