"""One deal, played a pick at a time."""

from typing import Any, Final, cast

from cardrules._checks import integer
from cardrules.adapters._coder import Coder
from cardrules.cards import Dice
from cardrules.cards.masks import NO_CARDS, Small, bit
from cardrules.core import Move, Sight, State, advance
from cardrules.core._sight import state_after
from cardrules.core._table import legal_moves
from cardrules.kit._encoding import flag_cards

_BYTES: Final = [bytes([value]) for value in range(256)]
_FIRST_WORD: Final[Small] = 52  # the bit at which an encoding's open cards go on to its open words


class Episode:
    """A deal from some state on, and the picks that ``turn`` has made towards its action.

    It plays on a ``table`` of its own, and makes the states only when one is asked for.
    """

    def __init__(self, coder: Coder, state: Sight) -> None:
        self.coder: Final = coder
        self.table: Final = state._table if state._table.is_over else state._table._copy()
        self.secrets = state._secrets
        self.picks = b""
        self._state = state
        self._since: Final[list[Move]] = []  # the moves that the state lacks
        self.hand = state._hand  # that of the seat to act
        self._picked = NO_CARDS
        self._actions: tuple[Any, ...] | None = None  # those that begin with the picks, if listed
        self._cards = NO_CARDS  # those that may be picked next
        self._words = 0  # likewise, with a bit for each of the game's words
        self.look_ahead()

    @property
    def state(self) -> State:
        """The state of the deal, with all its past."""
        for move in self._since:
            self._state = state_after(self._state, self._state._table.turn, move)
        self._since.clear()
        state: Any = self._state
        return cast("State", state)

    def look_ahead(self) -> None:
        """Find the ids that may come next, if possible without listing the legal actions."""
        coder, table, picks = self.coder, self.table, self.picks
        self._actions, self._cards, self._words = None, NO_CARDS, 0
        if table.is_over:
            return
        if found := coder.encoding.cards_open(table, self.hand, self._picked):
            self._cards, self._words = found & bit(_FIRST_WORD) - 1, int(found >> _FIRST_WORD)
        else:
            actions = legal_moves(table, table.turn, self.hand)
            if picks:
                actions = tuple([a for a in actions if coder.spell(a).startswith(picks)])
            self._offer(actions)

    def _offer(self, actions: tuple[Any, ...]) -> None:
        """Open the id that follows the picks in each of some *actions*."""
        coder, cards, words = self.coder, NO_CARDS, 0
        made: Small = len(self.picks)
        indexes = coder.card_indexes
        for action in actions:
            pick: Small = coder.spell(action)[made]
            if pick < len(indexes):
                cards |= bit(indexes[pick])
            else:
                words |= 1 << int(pick - len(indexes))
        self._actions, self._cards, self._words = actions, cards, words

    def write_mask(self, out: bytearray, at: Small) -> None:
        """Write 1 into zeros, from index *at*, for each id open to ``turn``."""
        flag_cards(self._cards, self.coder.card_ids, out, at)
        words = self._words
        at += len(self.coder.card_indexes)
        while words:
            out[at] = words & 1
            words, at = words >> 1, at + 1

    def mask(self, seat: int) -> bytearray:
        """Return a flag for each id, which is 1 if it is open to *seat*."""
        mask = bytearray(len(self.coder.names))
        if seat == self.table.turn:
            self.write_mask(mask, 0)
        return mask

    def legal_ids(self) -> list[int]:
        """Return the ids open to ``turn``; none once the deal is over."""
        mask = self.mask(self.table.turn)
        return [pick for pick in range(len(mask)) if mask[pick]]

    def checked(self, given: object) -> Small:
        """Return *given* if it is a legal id, and otherwise raise."""
        indexes, ids = self.coder.card_indexes, len(self.coder.names)
        pick = given if isinstance(given, int) and not isinstance(given, bool) else -1
        if not 0 <= pick < ids:
            pick = integer("an action id", given, 0, ids - 1)
        if pick < len(indexes):
            if self._cards & bit(indexes[pick]):
                return pick
        elif self._words >> (pick - len(indexes)) & 1:
            return pick
        raise self.coder.illegal_pick(pick, self.legal_ids())

    def take(self, pick: Small) -> None:
        """Make a *pick*, which has been :meth:`checked`."""
        coder, actions = self.coder, self._actions
        if actions is None and pick >= len(coder.card_indexes):
            word = pick - len(coder.card_indexes)
            actions = tuple(coder.encoding.after_word(self.table, self.hand, word))
        if actions is None:
            self._picked |= bit(coder.card_indexes[pick])
            whole = coder.encoding.action_of(self.table, self.hand, self._picked)
            if whole is None:
                self.picks += _BYTES[pick]
                self.look_ahead()
            else:
                self._apply(whole)
            return
        made: Small = len(self.picks)
        left = []
        for action in actions:
            spelling = coder.spell(action)
            if spelling[made] == pick:
                if len(spelling) == made + 1:
                    self._apply(action)
                    return
                left.append(action)
        self.picks += _BYTES[pick]
        self._offer(tuple(left))

    def _apply(self, move: Move) -> None:
        self.make(move)
        self.look_ahead()

    def make(self, move: Move) -> None:
        """Make a whole legal *move*. No pick may follow until :meth:`look_ahead` is called."""
        table = self.table
        self.secrets = advance(table, self.secrets, table.turn, move)
        self._since.append(move)
        self.hand, self.picks, self._picked = table.hand(table.turn, self.secrets), b"", NO_CARDS

    def dice(self) -> Dice:
        """Return dice that follow from the deal's seed and how far it has gone."""
        return Dice(self._state._setup.seed, f"opponents {self.table._depth}")

    def picks_seen(self, seat: int) -> bytes:
        """Return the picks in progress if they are those of *seat*, and otherwise none."""
        return self.picks if seat == self.table.turn else b""

    def observe(self, seat: int) -> bytearray:
        """Return what *seat* observes."""
        out = bytearray(len(self.coder.highs))
        row = self.coder.row_into(out, self.table)
        self.coder.observe(self.table, self.secrets, seat, self.picks_seen(seat), row, 0)
        return out

    def __deepcopy__(self, memo: object) -> "Episode":
        return episode_after(self.coder, self.state, self.picks)

    def __reduce__(self) -> tuple[object, ...]:
        return episode_after, (self.coder, self.state, self.picks)


def episode_after(coder: Coder, state: State, picks: bytes) -> Episode:
    """Return the episode that legal *picks* lead to from a *state*."""
    episode = Episode(coder, state)
    for pick in picks:
        episode.take(pick)
    return episode
