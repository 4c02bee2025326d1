"""The conformance suite, for those who write a game. It needs no test framework."""

from cardrules.testing._suite import check_game

__all__ = ["check_game"]
