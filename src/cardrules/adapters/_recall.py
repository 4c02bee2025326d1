"""All that one seat has seen of a deal, as numbers and as text."""

from hashlib import blake2b
from typing import Final, final

from cardrules._memo import Memo
from cardrules.adapters._coder import Coder
from cardrules.adapters._episode import Episode
from cardrules.cards.masks import Small, without
from cardrules.core._move import Step, step_of
from cardrules.core._state import State, path_to, steps_of
from cardrules.core._telling import info_key


def _seen(state: State, step: Step, viewer: Small) -> Step:
    """Return a step of the deal of *state* as *viewer* saw it."""
    secrecy = state._setup.game.secrecy
    if secrecy.notes is None:
        return step_of(step.seat, secrecy.seen_action(step.seat, step.action, viewer))
    return step if step.face_down is None or step.seat == viewer else step.face_down


def _words(step: Step) -> str:
    return f"{step.seat} {step.action}"


_WORDS: Final = Memo(_words, 1 << 15)


def recall_text(episode: Episode, viewer: Small) -> str:
    """Return text that is equal exactly when *viewer* has seen and picked the same.

    Its last line stands for what the others leave out, such as the order of cards drawn.
    """
    state, names = episode.state, episode.coder.names
    steps: list[str] = [_WORDS.of(_seen(state, step, viewer)) for step in steps_of(state)]
    lines = [
        f"seat {viewer}, turn {state._turn}",
        f"hand: {state.hook_hand(viewer)}",
        "actions: " + ", ".join(steps),
        "picks: " + " ".join([names[pick] for pick in episode.picks_seen(viewer)]),
        "key: " + blake2b(info_key(state, viewer), digest_size=16).hexdigest(),
    ]
    return "\n".join(lines)


@final
class Recall:
    """Writes an observation, and after it the past that led there, in ``size`` entries.

    ``shapes`` names the parts that it adds. ``history`` has a row for each pick so far, with a
    flag for who made it, counted from the viewer, and then one for its id if the viewer saw it.
    An action's last row also flags any cards that it brought into the viewer's hand.
    """

    __slots__ = ("_coder", "_players", "shapes", "size")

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
        coder, players, out = self._coder, self._players, bytearray(self.size)
        row = coder.row_into(out, episode.state)
        coder.observe(episode.state, viewer, episode.picks_seen(viewer), row, 0)
        at: Small = len(coder.highs)
        width: Small = players + len(coder.names)
        path = path_to(episode.state)
        hand = path[0].hook_hand(viewer).mask
        out[at + viewer] = 1
        coder.flag_cards(hand, out, at + players)
        at += players + len(coder.card_indexes)
        for state, step in zip(path[1:], steps_of(episode.state), strict=True):
            seen = _seen(state, step, viewer)
            is_face_up = seen is step or seen.action == step.action
            for pick in coder.spell(step.action):
                out[at + (step.seat + players - viewer) % players] = 1
                out[at + players + pick] = int(is_face_up)
                at += width
            held, hand = hand, state.hook_hand(viewer).mask
            coder.flag_cards(without(hand, held), out, at - width + players)
            if not is_face_up:
                coder.flag_cards(seen.cards, out, at - width + players)
        return out
