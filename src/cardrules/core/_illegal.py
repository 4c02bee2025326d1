"""How an illegal action is explained: the rule, its violation, and the error."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, Literal

import attrs

from cardrules._errors import CardRulesError
from cardrules._language import Names, Phrase
from cardrules.core._plain import plain


@attrs.frozen
class Refusal:
    """A rule that an action can break: its stable code and its sentence in each language.

    Call it with the sentence's fields to get a :class:`~cardrules.Violation`. A language left
    out reads as English. ``rests_on`` says what one must see to know that the rule was broken:
    the ``"table"`` alone, the acting seat's ``"hand"``, or the whole ``"deal"``.
    """

    code: str
    en: str
    vi: str = ""
    ca: str = ""
    rests_on: Literal["table", "hand", "deal"] = "table"

    def __call__(self, **params: object) -> "Violation":
        return Violation(self, tuple(params.items()))


@attrs.frozen(repr=False, eq=False)
class Violation:
    """Why an action is illegal. It tells nothing that the acting seat may not know."""

    _refusal: Refusal
    _params: tuple[tuple[str, object], ...]

    @property
    def code(self) -> str:
        """A name for the rule that never changes, such as ``must_follow_suit``."""
        return self._refusal.code

    @property
    def params(self) -> Mapping[str, object]:
        """The seats, cards and numbers that the sentence names."""
        return MappingProxyType(dict(self._params))

    @property
    def message(self) -> str:
        """The sentence in English."""
        return self.describe()

    def describe(self, language: str = "en", *, names: Names | None = None) -> str:
        """Return the sentence in ``"en"``, ``"vi"`` or ``"ca"``, with any *names* for the seats."""
        phrase = Phrase(self._refusal.en, self._refusal.vi, self._refusal.ca)
        return phrase.describe(language, **{"names": names, **self.params})

    def to_dict(self, language: str = "en", *, names: Names | None = None) -> dict[str, Any]:
        """Return the violation as JSON-safe data: its ``code``, ``params`` and ``message``."""
        params = {name: plain(value, language) for name, value in self._params}
        message = self.describe(language, names=names)
        return {"code": self.code, "params": params, "message": message}

    def __eq__(self, other: object) -> bool:
        # By its data, so that one read back from JSON, without its sentences, is equal.
        if not isinstance(other, Violation):
            return NotImplemented
        mine, theirs = ({name: plain(value) for name, value in v._params} for v in (self, other))
        return (self.code, mine) == (other.code, theirs)

    def __hash__(self) -> int:
        return hash(self.code)

    def __str__(self) -> str:
        return self.message

    def __repr__(self) -> str:
        return f"<Violation {self.code}: {self.message}>"


class IllegalAction(CardRulesError):
    """Raised by :func:`apply` for an action that is not legal."""

    def __init__(self, violation: Violation) -> None:
        super().__init__(violation)
        self.violation = violation
        """The rule that was broken."""

    @property
    def code(self) -> str:
        """The violation's code."""
        return self.violation.code
