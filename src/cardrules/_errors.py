"""The root of the library's errors, and the helpers that word them."""

from collections.abc import Iterable

_LONGEST_QUOTE = 60


class CardRulesError(ValueError):
    """The base of every error that cardrules raises for a bad value."""


class NotationError(CardRulesError):
    """Text that cannot be read as a card or an action."""


class DealError(CardRulesError):
    """Cards that no deal of the game could give."""


class NamedTwice(CardRulesError):
    """A set of cards that names the card ``args[0]`` twice."""

    def __str__(self) -> str:
        return f"{self.args[0]} is named twice"


def quoted(value: object) -> str:
    """Return a user's value as short text that is safe to print."""
    if isinstance(value, int) and value.bit_length() > 4 * _LONGEST_QUOTE:
        return "a very long number"
    text = repr(value[: _LONGEST_QUOTE + 1] if isinstance(value, str) else value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def unknown_name(kind: str, name: object, known: Iterable[str]) -> str:
    """Say that *name* is no *kind*, and offer the nearest name or else all of them."""
    from difflib import get_close_matches  # slow to import, and seldom needed

    names = list(known)
    nearest = get_close_matches(str(name)[:_LONGEST_QUOTE].strip().lower(), names, n=1)
    hint = f"did you mean {nearest[0]!r}?" if nearest else f"expected one of {', '.join(names)}"
    return f"unknown {kind} {quoted(name)}; {hint}"


def wrong_type(name: str, expected: str, value: object) -> TypeError:
    """Return the error for an argument of the wrong type."""
    return TypeError(f"{name} must be {expected}, not {type(value).__name__}")
