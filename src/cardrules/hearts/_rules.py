"""The options and presets of Hearts."""

import itertools
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Literal

import attrs

from cardrules._errors import CardRulesError
from cardrules.cards import FRENCH, CardSet, RankOrder
from cardrules.core import _options
from cardrules.core._options import choice, cycle, flag, number

ORDER = RankOrder(FRENCH, [*range(2, 14), 1])

Direction = Literal["left", "across", "right", "hold"]
_DIRECTIONS: tuple[Direction, ...] = ("left", "across", "right", "hold")
_CYCLES = [cycle for n in (4, 3, 1) for cycle in itertools.permutations(_DIRECTIONS, n)]
SEATS_ON = {"left": 1, "across": 2, "right": -1, "hold": 0}

_WHOLE_PACK = FRENCH.cards(FRENCH)
PACKS: Mapping[int, CardSet] = {3: _WHOLE_PACK - "2D", 4: _WHOLE_PACK, 5: _WHOLE_PACK - "2D 2C"}


@attrs.frozen(kw_only=True)
class Rules(_options.Rules):
    """The options of Hearts, which its page in the manual explains."""

    players: int = number(4, 3, 5)
    passing: Sequence[Direction] = cycle(_DIRECTIONS, _CYCLES)
    first_trick_points: bool = flag(False)
    queen_breaks_hearts: bool = flag(True)
    must_break_hearts: bool = flag(True)
    lead_queen_unbroken: bool = flag(False)
    hearts_instead_of_queen: bool = flag(False)
    open_any_club: bool = flag(False)
    jack_of_diamonds: int = number(0, usual=(-10, -5, -8, -13))
    no_tricks: int = number(0, usual=(-5, -10))
    moon: Literal["add", "subtract", "choice"] = choice("add", ("add", "subtract", "choice"))
    target: int = number(100, 1, usual=(50, 101, 150, 200, 500, 1000))
    ties: Literal["share", "play_on"] = choice("share", ("share", "play_on"))

    def __attrs_post_init__(self) -> None:
        if not _cycle(self):
            raise CardRulesError(
                f"passing needs a direction besides across, which {self.players} players drop"
            )


def _cycle(rules: Rules) -> Sequence[Direction]:
    return rules.passing if rules.players == 4 else [d for d in rules.passing if d != "across"]


def direction(rules: Rules, deal_number: int) -> Direction:
    """Return where cards are passed in a deal."""
    directions = _cycle(rules)
    return directions[(deal_number - 1) % len(directions)]


_CLASSIC = Rules(
    passing=("left", "right", "across", "hold"), lead_queen_unbroken=True, queen_breaks_hearts=False
)

PRESETS: Mapping[str, Rules] = MappingProxyType(
    {
        "default": Rules(),
        "classic": _CLASSIC,
        "omnibus": attrs.evolve(_CLASSIC, jack_of_diamonds=-10),
    }
)
