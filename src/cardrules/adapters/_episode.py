"""One deal played a pick at a time, and the dealer that begins it and plays the opponents."""

from collections.abc import Callable
from typing import Any, Final, TypeAlias, cast

from cardrules._checks import integer
from cardrules._errors import CardRulesError
from cardrules.adapters._coder import Coder
from cardrules.cards import NO_CARDS, Dice, Small, bit
from cardrules.core import Move, Opening, Sight, State, advance
from cardrules.core._secrets import BYTES
from cardrules.core._sight import state_after
from cardrules.core._table import legal_moves
from cardrules.kit._encoding import flag_cards
from cardrules.kit._policy import policy_of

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
                self.picks += BYTES[pick]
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
        self.picks += BYTES[pick]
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


Opponents: TypeAlias = str | Callable[[Any], Any] | None
"""Nobody, ``"simple"``, ``"random"``, or a function from a state to a legal move of its turn."""

_TRIES: Final = 20  # deals in which a seat is never asked, before the next seat is tried


class Dealer:
    """Deals from each of some *openings* in turn, which are the places of a round."""

    def __init__(self, coder: Coder, openings: list[Opening], opponents: Opponents) -> None:
        self._coder: Final = coder
        self._openings: Final = openings
        self._opponents: Final = opponents
        self._policy: Final = policy_of(coder.game)

    def begin(self, seed: str, place: int, seat: int) -> Episode:
        """Return an episode at the learner's first pick, which is that of *seat* if it has one.

        A deal that ends before that pick is no episode, so the cards are dealt again.
        """
        opening, tries = self._openings[place % len(self._openings)], 0
        while True:
            episode = Episode(self._coder, opening.deal(f"{seed}/again {tries}" if tries else seed))
            players = int(episode.table.players)
            self._answer(episode, (seat + tries // _TRIES) % players)
            if not episode.table.is_over:
                return episode
            tries += 1
            if tries == _TRIES * players:
                raise CardRulesError(f"each deal of {self._coder.name} ends before a seat can act")

    def take(self, episode: Episode, pick: Small) -> None:
        """Make a checked *pick*, and then any moves of the opponents."""
        seat = episode.table.turn
        episode.take(pick)
        self._answer(episode, seat)

    def _answer(self, episode: Episode, learner: Small) -> None:
        table, opponents = episode.table, self._opponents
        if opponents is None or table.turn == learner:
            return
        dice = episode.dice() if opponents == "random" else None
        while not table.is_over and table.turn != learner:
            if dice is not None:
                episode.make(table._random_move(episode.hand, dice))
            elif isinstance(opponents, str):
                episode.make(table._resolve(self._policy.choose(table, table.turn, episode.hand)))
            else:
                episode.make(opponents(episode.state))
        episode.look_ahead()
