"""Names that mypyc understands, with stand-ins so that it is not needed at run time.

This module is never compiled. An ``i64`` overflows silently once compiled, so it holds
only card masks, seats and small counts, never a score or a stake. In a conditional
expression write ``i64(0)``: with a bare literal, mypyc boxes the result.
"""

from typing import TYPE_CHECKING

__all__ = ["i64", "mypyc_attr"]

if TYPE_CHECKING:
    from mypy_extensions import i64, mypyc_attr
else:
    i64 = int

    def mypyc_attr(*_names: str, **_options: object) -> object:
        return lambda cls: cls
