"""Saving, restoring and validating games, in one format.

>>> from cardrules import apply, hearts, legal_actions, records
>>> state = hearts.new_game(seed=7)
>>> state = apply(state, legal_actions(state)[0])
>>> records.loads(records.dumps(state)) == state
True
>>> print(records.validate({"game": "hearts", "deals": [{"actions": ["0 2C", "0 3C"]}]}))
deal 1, action 2: it is seat 1's turn, not seat 0's [not_your_turn]
"""

from cardrules.records._record import dumps
from cardrules.records._report import RecordError, Report, Suggestion, Verdict
from cardrules.records._validate import loads, validate, validate_files

__all__ = [
    "RecordError",
    "Report",
    "Suggestion",
    "Verdict",
    "dumps",
    "loads",
    "validate",
    "validate_files",
]
