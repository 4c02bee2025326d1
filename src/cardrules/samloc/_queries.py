"""Questions about combinations that need no game in progress."""

from cardrules.cards._cards import FRENCH, Cards
from cardrules.core._match import read_rules
from cardrules.samloc._combinations import Climbing, Combo, classify
from cardrules.samloc._game import GAME
from cardrules.samloc._options import Rules
from cardrules.samloc._result import Combination


def _climbing(rules: Rules | str) -> Climbing:
    in_force = read_rules(GAME, rules)
    assert isinstance(in_force, Rules)
    return Climbing(in_force)


def _combo(cards: Cards, climbing: Climbing) -> Combo | None:
    return climbing.allowed(classify(None, FRENCH.cards(cards).mask))


def combination(cards: Cards, rules: Rules | str = "default") -> Combination | None:
    """Return the combination that the cards make under *rules*, or ``None``."""
    combo = _combo(cards, _climbing(rules))
    return None if combo is None else combo.public()


def beats(cards: Cards, table: Cards, rules: Rules | str = "default") -> bool:
    """Say whether *cards* beat the play *table*; false unless both are combinations."""
    climbing = _climbing(rules)
    play, other = _combo(cards, climbing), _combo(table, climbing)
    return play is not None and other is not None and climbing.beats(play, other)
