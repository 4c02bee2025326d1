"""All that one seat has seen of a deal, as numbers."""

from typing import Final

from cardrules._errors import CardRulesError
from cardrules.adapters._coder import Coder
from cardrules.adapters._episode import Episode
from cardrules.cards.masks import Small
from cardrules.core import Move
from cardrules.core._sight import hand_of, history_of, path_to
from cardrules.kit._encoding import flag_cards


class Recall:
    """Writes an observation, and after it the past that led there, in ``size`` entries.

    ``shapes`` names the parts that it adds. ``history`` has a row for each pick so far, with a
    flag for who made it, counted from the viewer, and then one for its id if the viewer saw it.
    An action's last row also flags any cards that it brought into the viewer's hand.
    """

    def __init__(self, coder: Coder, players: int, most_picks: int) -> None:
        cards, width = len(coder.card_indexes), players + len(coder.names)
        self._coder: Final = coder
        self._players: Final[Small] = players
        self.shapes: Final[dict[str, tuple[int, ...]]] = {
            "seat": (players,),
            "dealt": (cards,),
            "history": (most_picks, width),
        }
        self.size: Final = len(coder.highs) + players + cards + most_picks * width

    def write(self, episode: Episode, viewer: Small) -> bytearray:
        """Return all that *viewer* has seen."""
        coder, players = self._coder, self._players
        out = episode.observe(viewer).ljust(self.size, b"\0")
        at: Small = len(coder.highs)
        width: Small = players + len(coder.names)
        path = path_to(episode.state)
        hand = hand_of(path[0], viewer)
        out[at + viewer] = 1
        flag_cards(hand, coder.card_ids, out, at + players)
        at += players + len(coder.card_indexes)
        for state, (seat, action) in zip(path[1:], history_of(path[-1], None), strict=True):
            move: Move = action
            is_face_up = seat == viewer or move._face_down is None
            for pick in coder.spell(move):
                if at == self.size:
                    raise CardRulesError(f"a deal of {coder.name} has outrun its longest_deal")
                out[at + (seat + players - viewer) % players] = 1
                out[at + players + pick] = int(is_face_up)
                at += width
            held, hand = hand, hand_of(state, viewer)
            flag_cards(hand & ~held, coder.card_ids, out, at - width + players)
        return out
