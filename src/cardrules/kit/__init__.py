"""The kinds of option that a game's rules are made of."""

from cardrules.kit._options import choice, deal_limit, flag, number, stake

__all__ = ["choice", "deal_limit", "flag", "number", "stake"]
