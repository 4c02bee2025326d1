"""Says what to install when an adapter's library is missing."""

import contextlib
from collections.abc import Iterator


@contextlib.contextmanager
def needing(adapter: str, extra: str) -> Iterator[None]:
    """Turn a module that is not found, within the block, into advice to install *extra*."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = (
            f'cardrules.adapters.{adapter} needs {error.name}: pip install "cardrules[{extra}]"'
        )
        raise ModuleNotFoundError(advice, name=error.name) from None
