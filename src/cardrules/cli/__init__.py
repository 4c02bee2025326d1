"""The ``cardrules`` command. Its flags are public; its Python names are not."""

from cardrules.cli._main import main

__all__ = ["main"]
