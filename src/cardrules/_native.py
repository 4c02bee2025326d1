"""What lets one source serve both builds: stand-ins for mypyc's names, and a few calls.

This module is never compiled. In a conditional expression of ``i64`` values, use a typed
constant such as ``NO_CARDS``: with a bare literal, mypyc boxes the result.
"""

import functools
import os
import warnings
from typing import TYPE_CHECKING, Final

__all__ = ["IS_PURE", "i64", "mypyc_attr"]

if TYPE_CHECKING:
    from mypy_extensions import i64, mypyc_attr

    IS_PURE: Final = False  # mypyc folds this in, so it is true only in code that is uncompiled
else:
    i64, IS_PURE = int, True

    def mypyc_attr(*_names: str, **_options: object) -> object:
        return lambda cls: cls


def let_others_in() -> None:
    """Give signals and other threads a turn, which Python does on entering a plain function.

    Compiled code never does, so every long compiled loop calls this.
    """


@functools.cache
def warn_if_slow() -> None:
    """Say, once, that compiling was tried and failed. Every search and batch calls this."""
    has_failed = os.path.exists(os.path.join(os.path.dirname(__file__), "failed-to-compile"))
    if has_failed and os.environ.get("CARDRULES_PURE") != "1":
        advice = (
            "cardrules could not be compiled when it was installed, so it is some 20 times slower. "
            "Install a C compiler and Python's headers, and reinstall it with "
            "CARDRULES_REQUIRE_COMPILED=1 pip install --force-reinstall --no-cache-dir, which "
            "shows any error. To keep the pure build without this warning, set CARDRULES_PURE=1."
        )
        warnings.warn(advice, RuntimeWarning, stacklevel=3)
