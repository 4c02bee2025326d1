"""The action that says nothing."""

import attrs

from cardrules.core import Action, Phrase, prepare
from cardrules.kit._shared_moves import Passing


@attrs.frozen
class Pass(Action):
    """Say or play nothing: ``pass``."""

    phrase = Phrase("pass", "bỏ lượt", "passa")

    def __attrs_post_init__(self) -> None:
        prepare(self, Passing(0))

    def __str__(self) -> str:
        return "pass"


PASS = Pass()
"""The one :class:`Pass` that is needed."""
