"""Names that mypyc understands, with stand-ins so that it is not needed at run time.

This module is never compiled. In a conditional expression of ``i64`` values, use a typed
constant such as ``NO_CARDS``: with a bare literal, mypyc boxes the result.
"""

from typing import TYPE_CHECKING

__all__ = ["i64", "mypyc_attr"]

if TYPE_CHECKING:
    from mypy_extensions import i64, mypyc_attr
else:
    i64 = int

    def mypyc_attr(*_names: str, **_options: object) -> object:
        return lambda cls: cls


def let_others_in() -> None:
    """Give signals and other threads a turn, which Python does on entering a plain function.

    Compiled code never does, so every long compiled loop calls this.
    """
