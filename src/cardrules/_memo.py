"""The one bounded cache. Compiled code reads it in half the time of ``functools.lru_cache``."""

from collections.abc import Callable
from typing import Any, Final


class Memo:
    """Remembers what *make* gave for each key, and starts afresh when it holds *limit*."""

    def __init__(self, make: Callable[[Any], object], limit: int) -> None:
        self._make: Final = make
        self._limit: Final = limit
        self._known: Final[dict[object, object]] = {}

    def of(self, key: object) -> Any:
        """Return the value for *key*."""
        value = self._known.get(key)
        if value is None:
            if len(self._known) >= self._limit:
                self._known.clear()
            value = self._make(key)
            self._known[key] = value
        return value
