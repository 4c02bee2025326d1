"""One deal, played a pick at a time."""

from typing import Any, Final, final

from cardrules._checks import integer
from cardrules.adapters._coder import Coder
from cardrules.cards.masks import NO_CARDS, Mask, Small, bit, holds, index_of, without_lowest
from cardrules.core._action import Action
from cardrules.core._state import State

_BYTES: Final = [bytes([value]) for value in range(256)]


@final
class Episode:
    """A state, and the picks that ``turn`` has made towards its action. It never changes."""

    __slots__ = ("_actions", "_cards", "_picked", "coder", "picks", "state")

    def __init__(
        self,
        coder: Coder,
        state: State,
        picks: bytes = b"",
        picked: Mask = 0,
        actions: tuple[Any, ...] | None = None,
    ) -> None:
        """*actions* are the legal ones that begin with *picks*, where those are known."""
        is_open = actions is None and not state._is_deal_over
        cards = coder.encoding.cards_open(state, picked) if is_open else NO_CARDS
        if actions is None:
            actions = state.hook_legal(state._turn) if is_open and not cards else ()
        self.coder: Final = coder
        self.state: Final = state
        self.picks: Final = picks
        self._picked: Final = picked
        self._cards: Final = cards
        self._actions: Final = actions

    def write_mask(self, out: bytearray, at: Small) -> None:
        """Write 1 into zeros, from index *at*, for each id open to ``turn``."""
        coder, cards, made = self.coder, self._cards, len(self.picks)
        while cards:
            pick: Small = coder.card_ids[index_of(cards)]
            out[at + pick] = 1
            cards = without_lowest(cards)
        for action in self._actions:
            pick = coder.spell(action)[made]
            out[at + pick] = 1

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

    def after(self, given: object) -> "Episode":
        """Return the episode after a pick, or raise if it is illegal."""
        coder, state = self.coder, self.state
        pick = self._checked(given)
        if pick < len(coder.card_indexes) and holds(self._cards, bit(coder.card_indexes[pick])):
            picked = self._picked | bit(coder.card_indexes[pick])
            whole = coder.encoding.action_of(state, picked)
            if whole is None:
                return Episode(coder, state, self.picks + _BYTES[pick], picked)
            return self._taking(whole)
        made, left = len(self.picks), []
        for action in self._actions:
            spelling = coder.spell(action)
            if spelling[made] == pick:
                if len(spelling) == made + 1:
                    return self._taking(action)
                left.append(action)
        if not left:
            raise coder.illegal_pick(pick, self.legal_ids())
        return Episode(coder, state, self.picks + _BYTES[pick], NO_CARDS, tuple(left))

    def _checked(self, pick: object) -> Small:
        ids = len(self.coder.names)
        if isinstance(pick, int) and not isinstance(pick, bool) and 0 <= pick < ids:
            return pick
        return integer("an action id", pick, 0, ids - 1)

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
        self.coder.observe(self.state, seat, self.picks_seen(seat), self.coder.row_into(out), 0)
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
