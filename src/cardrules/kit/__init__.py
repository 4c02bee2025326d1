"""Parts to build a game from: options, calling rounds, action tables and tricks."""

from cardrules import _help
from cardrules._checks import boolean, integer, integers, one_of
from cardrules.cards._cards import CardList
from cardrules.kit._action_tables import CardActions, SetActions
from cardrules.kit._calling import CallingRound, asking_one, calling_round, next_seat
from cardrules.kit._duties import Duties
from cardrules.kit._encoding import Encoding, Feature, Row
from cardrules.kit._options import (
    choice,
    cycle,
    deal_limit,
    flag,
    number,
    number_or_none,
    stake,
    stake_or_none,
    stakes,
)
from cardrules.kit._pass import PASS, Pass
from cardrules.kit._policy import Policy, by_thumb
from cardrules.kit._shared_moves import Passing, RankedCard
from cardrules.kit._showing import hands_shown
from cardrules.kit._trick_display import last_trick_spot, trick_events, trick_spots
from cardrules.kit._trick_facts import (
    cards_gone,
    cards_held,
    cards_playable,
    cards_played,
    cards_taken,
    cards_winning,
    cards_won,
    phase_of,
    seat_leading,
    seat_winning,
    suit_led,
    suits_void,
)
from cardrules.kit._trick_notes import TrickNotes, trick_info_key
from cardrules.kit._trick_state import Phase, TrickState, after_card, trick_position

__all__ = [
    "PASS",
    "CallingRound",
    "CardActions",
    "CardList",
    "Duties",
    "Encoding",
    "Feature",
    "Pass",
    "Passing",
    "Phase",
    "Policy",
    "RankedCard",
    "Row",
    "SetActions",
    "TrickNotes",
    "TrickState",
    "after_card",
    "asking_one",
    "boolean",
    "by_thumb",
    "calling_round",
    "cards_gone",
    "cards_held",
    "cards_playable",
    "cards_played",
    "cards_taken",
    "cards_winning",
    "cards_won",
    "choice",
    "cycle",
    "deal_limit",
    "flag",
    "hands_shown",
    "integer",
    "integers",
    "last_trick_spot",
    "next_seat",
    "number",
    "number_or_none",
    "one_of",
    "phase_of",
    "seat_leading",
    "seat_winning",
    "stake",
    "stake_or_none",
    "stakes",
    "suit_led",
    "suits_void",
    "trick_events",
    "trick_info_key",
    "trick_position",
    "trick_spots",
]

_help.restore_help(__name__)
