"""Lets values draw themselves in Jupyter.

``cardrules.display`` is built on the values that it draws, so it is loaded by name, and only
when a picture is asked for.
"""

from importlib import import_module


def picture(value: object) -> str:
    """Return *value* as SVG."""
    return str(import_module("cardrules.display").svg(value))
