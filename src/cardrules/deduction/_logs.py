"""What a game writes if its tables keep their logs in a way of their own."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import attrs

from cardrules.cards import Card
from cardrules.core import Action, Secrets, Violation
from cardrules.deduction._detective import Detective, Log, LoggedStep


@attrs.frozen
class Logged(Action):
    """An action that is ``meant``, in a spelling that also claims something of a card ``named``.

    Only records have these. No table takes one.
    """

    meant: Action
    named: Card

    def why_false(self, table: Any, secrets: Secrets, seat: int) -> Violation | None:
        """Return why the claim is false, at a *table* that does not plainly forbid the action."""
        raise NotImplementedError


def meant(steps: Sequence[LoggedStep]) -> list[LoggedStep]:
    """Return some steps as a table takes them."""
    return [(seat, a.meant if isinstance(a, Logged) else a) for seat, a in steps]


class Respelling(NamedTuple):
    """A log's ``steps`` in the order of the rules, and the index of each in the log.

    Where one stands for two, ``blamed`` gives the other's index, by the step and a refusal's code.
    """

    steps: list[LoggedStep]
    indexes: list[int]
    blamed: Mapping[tuple[int, str], int] = {}


class LogDetective(Detective):
    """The detective of such a game. Its logs are respelt only if they fail as they stand."""

    @classmethod
    def read_action(cls, text: str) -> Action | None:
        """Return the action in some text that only a log may have."""
        return None

    @classmethod
    def respelt(cls, log: Log) -> Respelling:
        """Return the steps that a log stands for."""
        raise NotImplementedError
