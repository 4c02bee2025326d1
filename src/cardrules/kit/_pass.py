"""The action that says nothing."""

import attrs

from cardrules.core import Action, Phrase, prepare
from cardrules.kit._shared_moves import Passing


@attrs.frozen
class Pass(Action):
    """Say or play nothing: ``pass``."""

    is_call: bool = attrs.field(default=False, kw_only=True, eq=False, repr=False)
    """Whether it answers a call, which changes only its words."""

    phrase = Phrase("pass", "bỏ lượt", "passa")

    def hook_phrase(self) -> Phrase:
        return attrs.evolve(self.phrase, vi="không báo") if self.is_call else self.phrase

    def __attrs_post_init__(self) -> None:
        prepare(self, Passing(0))

    def __str__(self) -> str:
        return "pass"


PASS = Pass()
"""A ready-made :class:`Pass`."""
