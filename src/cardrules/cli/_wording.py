"""Finds the action that a player means, from the words that ``cardrules play`` shows."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardrules._errors import NotationError
from cardrules._language import Names, fold
from cardrules.cards import Card, Pack
from cardrules.core import Action, View, find_game
from cardrules.core._notation import LONGEST_ACTION
from cardrules.core._play import read_action

_GAPS = re.compile(r"""(?:[ ,;:"]|(?<=[a-z])[-?]|(?<=\bl)')+""")
_LONGEST_CARD = 3
"""In words, as in "queen of spades"."""


class _Said(NamedTuple):
    """A line taken apart: its first word, its other words, and the cards that it names."""

    verb: str
    words: frozenset[str]
    cards: tuple[Card, ...]


def in_hand_order(seen: View) -> list[Action]:
    """Return the legal actions, kind by kind, with their cards in the order of the hand."""
    kinds, hand = list(dict.fromkeys(map(type, seen.legal_actions))), seen.sorted_hand

    def place(action: Action) -> tuple[int, int, list[int]]:
        used = action.mask
        places = [at for at, card in enumerate(hand) if card.mask & used]
        return kinds.index(type(action)), len(places), places

    return sorted(seen.legal_actions, key=place)


def meanings(line: str, seen: View, language: str, names: Names = ()) -> list[Action]:
    """Return the actions, legal or not, that *line* may mean, or raise ``NotationError``.

    It may be an action's words in *language*, or the first of them with its cards; its cards
    alone; or its text in a record.
    """
    game = find_game(seen.game)
    is_text = len(line) > LONGEST_ACTION or fold(line) in game.notation.verbs
    found = [] if is_text else _by_words(line, seen, language, names) or _by_cards(line, seen)
    return found or [read_action(game.name, line)]


def begun_by(word: str, seen: View, language: str) -> Action | None:
    """Return a legal action whose words in *language* begin with this *word*, if there is one."""
    pack, verb = seen.hand.pack, fold(word)
    begun = (a for a in in_hand_order(seen) if _take_apart(a.describe(language), pack).verb == verb)
    return next(begun, None)


def _by_words(line: str, seen: View, language: str, names: Names) -> list[Action]:
    """Return the actions of fewest words that have all of the line's, legal ones if possible."""
    pack = seen.hand.pack
    typed = _take_apart(line, pack)
    cards = pack.cards(set(typed.cards)).mask
    for actions in (seen.legal_actions, _readable(seen.game, typed.cards)):
        lengths = {}
        for action in actions:
            used = action.mask
            if used & ~cards:
                continue
            whole = _take_apart(action.describe(language, names=names), pack)
            has_cards = set(typed.cards) == set(whole.cards) or cards == used
            if has_cards and typed.verb == whole.verb and typed.words <= whole.words:
                lengths[action] = len(whole.words)
        if lengths:
            return [action for action, size in lengths.items() if size == min(lengths.values())]
    return []


def _by_cards(line: str, seen: View) -> list[Action]:
    game = find_game(seen.game)
    try:
        count = len(game.pack.sequence(line))
    except NotationError:
        return []
    return [read_action(game.name, f"{game.notation.verb_for(seen.legal_actions, count)} {line}")]


def _readable(game: str, cards: Sequence[Card]) -> Iterator[Action]:
    """Yield the action of each verb with these *cards*, so that a refusal can explain it."""
    for verb in (*find_game(game).notation.verbs, "deal"):
        with contextlib.suppress(NotationError):
            yield read_action(game, " ".join([verb, *map(str, cards)]))


def _take_apart(line: str, pack: Pack) -> _Said:
    # The first word is never a card, though "hạ" without its accent would be the ace of hearts.
    verb, *rest = _GAPS.split(fold(line))
    words: set[str] = set()
    cards: list[Card] = []
    while rest:
        length, named = _first_cards(rest, pack)
        words.update([] if named else rest[:1])
        cards += named
        del rest[:length]
    return _Said(re.sub("[·.]", "", verb), frozenset(words - {""}), tuple(cards))


def _first_cards(words: Sequence[str], pack: Pack) -> tuple[int, tuple[Card, ...]]:
    """Return how many of the first *words* name cards, and those cards; or else one, and none."""
    for length in range(_LONGEST_CARD, 0, -1):
        with contextlib.suppress(NotationError):
            return length, pack.sequence(" ".join(words[:length]))
    return 1, ()
