"""The options, presets and start fields of Hearts."""

import itertools
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Literal

import attrs

from cardrules import core
from cardrules._errors import CardRulesError
from cardrules.cards import FRENCH, CardSet, RankOrder
from cardrules.kit._options import choice, cycle, deal_limit, flag, number, number_or_none

ORDER = RankOrder(FRENCH, [*range(2, 14), 1])

Direction = Literal["left", "across", "right", "hold"]
DIRECTIONS: tuple[Direction, ...] = ("left", "across", "right", "hold")
_CYCLES = [cycle for n in (4, 3, 1) for cycle in itertools.permutations(DIRECTIONS, n)]

_WHOLE_PACK = FRENCH.cards(FRENCH)
PACKS: Mapping[int, CardSet] = {
    2: _WHOLE_PACK,
    3: _WHOLE_PACK - "2D",
    4: _WHOLE_PACK,
    5: _WHOLE_PACK - "2D 2C",
}


@attrs.frozen(kw_only=True, cache_hash=True)
class Rules(core.Rules):
    """The options of Hearts, which its page in the manual explains."""

    players: int = number(4, 2, 5, about="The number of seats.")
    passing: Sequence[Direction] = cycle(
        DIRECTIONS, _CYCLES, about="Where cards are passed, deal by deal."
    )
    first_trick_points: bool = flag(False, about="Any card may be discarded on the first trick.")
    queen_breaks_hearts: bool = flag(True, about="The queen of spades breaks hearts.")
    must_break_hearts: bool = flag(True, about="No penalty card is led until hearts are broken.")
    lead_queen_unbroken: bool = flag(
        False, about="The queen of spades may be led before hearts are broken."
    )
    hearts_instead_of_queen: bool = flag(
        False, about="A leader with only hearts and the queen of spades may lead any of them."
    )
    open_any_club: bool = flag(False, about="The holder of the lowest club opens with any club.")
    jack_of_diamonds: int = number(
        0, usual=(-10, -5, -8, -13), about="The points for taking the jack of diamonds."
    )
    no_tricks: int = number(0, usual=(-5, -10), about="The points for taking no trick.")
    moon: Literal["add", "subtract", "choice", "none"] = choice(
        "add", ("add", "subtract", "choice", "none"), about="How taking all 26 points scores."
    )
    target: int = number(
        100, 1, usual=(50, 101, 150, 200, 500, 1000), about="The total that ends the match."
    )
    ties: Literal["share", "play_on"] = choice(
        "share", ("share", "play_on"), about="Whether tied lowest totals share the win or play on."
    )
    forced_queen: bool = flag(
        False, about="A hand of only penalty cards may discard the queen on the first trick."
    )
    first_lead: Literal["lowest_club", "rotating"] = choice(
        "lowest_club",
        ("lowest_club", "rotating"),
        about="Who opens: the holder of the lowest club, or each seat in turn.",
    )
    moon_needs_jack: bool = flag(False, about="A moon needs the jack of diamonds too.")
    sun: bool = flag(False, about="A moon with every trick counts double.")
    reset_to: int | None = number_or_none(
        None, 0, (0, 50), about="What a total becomes on landing exactly on the target."
    )
    max_deals: int | None = deal_limit(None)

    def __attrs_post_init__(self) -> None:
        if not passing_cycle(self):
            raise CardRulesError(
                f"passing needs a direction besides across, which {self.players} players drop"
            )
        if self.reset_to is not None and self.reset_to >= self.target:
            raise CardRulesError(f"reset_to must be below the target, {self.target}")


def passing_cycle(rules: Rules) -> Sequence[Direction]:
    """Return the directions that this many players pass in. Only four can pass across."""
    return rules.passing if rules.players == 4 else [d for d in rules.passing if d != "across"]


_CLASSIC = Rules(
    passing=("left", "right", "across", "hold"), lead_queen_unbroken=True, queen_breaks_hearts=False
)
_OMNIBUS = attrs.evolve(_CLASSIC, jack_of_diamonds=-10)

PRESETS = MappingProxyType({"default": Rules(), "classic": _CLASSIC, "omnibus": _OMNIBUS})


@attrs.frozen
class Start(core.Start):
    """Where the match stood as a deal began. With no ``opener``, the lowest club opens."""

    opener: int | None = None
