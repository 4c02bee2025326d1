"""Questions about combinations that need no game in progress."""

from cardrules.cards import FRENCH, Cards
from cardrules.core import read_rules
from cardrules.samloc._combinations import Climbing, Combo
from cardrules.samloc._game import GAME
from cardrules.samloc._listing import combo_of
from cardrules.samloc._options import Rules
from cardrules.samloc._result import Combination


def _climbing(rules: Rules | str) -> Climbing:
    in_force = read_rules(GAME, rules)
    assert isinstance(in_force, Rules)
    return Climbing(in_force)


def _combo(cards: Cards) -> Combo:
    return combo_of(FRENCH.cards(cards).mask)


def combination(cards: Cards, rules: Rules | str = "default") -> Combination | None:
    """Return the combination that the cards make under *rules*, or ``None``."""
    climbing, combo = _climbing(rules), _combo(cards)
    return combo.public() if climbing.allows(combo) else None


def beats(cards: Cards, table: Cards, rules: Rules | str = "default") -> bool:
    """Say whether *cards* beat the play *table*; false unless both are combinations."""
    climbing, play, other = _climbing(rules), _combo(cards), _combo(table)
    return climbing.allows(play) and climbing.allows(other) and climbing.beats(play, other)
