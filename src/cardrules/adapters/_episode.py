"""One deal, played a pick at a time."""

from typing import Any, Final, final

from cardrules._checks import integer
from cardrules.adapters._coder import Coder
from cardrules.cards.masks import NO_CARDS, Mask, Small, bit, holds
from cardrules.core._action import Action
from cardrules.core._state import State

_BYTES: Final = [bytes([value]) for value in range(256)]


@final
class Episode:
    """A state, and the picks that ``turn`` has made towards its action. It never changes."""

    __slots__ = ("_actions", "_cards", "_picked", "_words", "coder", "picks", "state")

    def __init__(
        self,
        coder: Coder,
        state: State,
        picks: bytes = b"",
        picked: Mask = 0,
        actions: tuple[Any, ...] | None = None,
    ) -> None:
        """*actions* are the legal ones that begin with *picks*, where those have been listed."""
        cards, words = NO_CARDS, 0
        if actions is None and not state._is_deal_over:
            cards = coder.encoding.cards_open(state, picked)
            if not cards:
                actions = state.hook_legal(state._turn)
                if picks:
                    actions = tuple([a for a in actions if coder.spell(a).startswith(picks)])
        if actions is not None:
            made, indexes = len(picks), coder.card_indexes
            for action in actions:
                pick = coder.spell(action)[made]
                if pick < len(indexes):
                    cards |= bit(indexes[pick])
                else:
                    words |= 1 << (pick - len(indexes))
        self.coder: Final = coder
        self.state: Final = state
        self.picks: Final = picks
        self._picked: Final = picked
        self._actions: Final = actions
        self._cards: Final = cards  # those that may be picked next
        self._words: Final = words  # likewise, with a bit for each of the game's words

    def write_mask(self, out: bytearray, at: Small) -> None:
        """Write 1 into zeros, from index *at*, for each id open to ``turn``."""
        self.coder.flag_cards(self._cards, out, at)
        words = self._words
        at += len(self.coder.card_indexes)
        while words:
            out[at] = words & 1
            words, at = words >> 1, at + 1

    def mask(self, seat: int) -> bytearray:
        """Return a flag for each id, which is 1 if it is open to *seat*."""
        mask = bytearray(len(self.coder.names))
        if seat == self.state._turn:
            self.write_mask(mask, 0)
        return mask

    def legal_ids(self) -> list[int]:
        """Return the ids open to ``turn``; none once the deal is over."""
        mask = self.mask(self.state._turn)
        return [pick for pick in range(len(mask)) if mask[pick]]

    def checked(self, given: object) -> int:
        """Return *given* if it is a legal id, and otherwise raise."""
        indexes, ids = self.coder.card_indexes, len(self.coder.names)
        pick = given if isinstance(given, int) and not isinstance(given, bool) else -1
        if not 0 <= pick < ids:
            pick = integer("an action id", given, 0, ids - 1)
        if pick < len(indexes):
            if holds(self._cards, bit(indexes[pick])):
                return pick
        elif self._words >> (pick - len(indexes)) & 1:
            return pick
        raise self.coder.illegal_pick(pick, self.legal_ids())

    def after(self, given: object) -> "Episode":
        """Return the episode after a pick, or raise if it is illegal."""
        coder, state, actions, pick = self.coder, self.state, self._actions, self.checked(given)
        if actions is None:
            picked = self._picked | bit(coder.card_indexes[pick])
            whole = coder.encoding.action_of(state, picked)
            if whole is None:
                return Episode(coder, state, self.picks + _BYTES[pick], picked)
            return self._taking(whole)
        made, left = len(self.picks), []
        for action in actions:
            spelling = coder.spell(action)
            if spelling[made] == pick:
                if len(spelling) == made + 1:
                    return self._taking(action)
                left.append(action)
        return Episode(coder, state, self.picks + _BYTES[pick], NO_CARDS, tuple(left))

    def _taking(self, action: Action) -> "Episode":
        after = self.state.hook_apply(self.state._turn, action)
        assert isinstance(after, State), "the encoding offers only legal actions"
        return Episode(self.coder, after)

    def picks_seen(self, seat: int) -> bytes:
        """Return the picks in progress if they are those of *seat*, and otherwise none."""
        return self.picks if seat == self.state._turn else b""

    def observe(self, seat: int) -> bytearray:
        """Return what *seat* observes."""
        out = bytearray(len(self.coder.highs))
        self.coder.observe(
            self.state, seat, self.picks_seen(seat), self.coder.row_into(out, self.state), 0
        )
        return out

    def __deepcopy__(self, memo: object) -> "Episode":
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (self.coder, self.state, self.picks)


def _restore(coder: Coder, state: State, picks: bytes) -> Episode:
    episode = Episode(coder, state)
    for pick in picks:
        episode = episode.after(pick)
    return episode
