"""Lets values draw themselves, in Jupyter and as text.

``cardrules.display`` is built on the values that it draws, so it is loaded by name, and only
when a picture is asked for.
"""

from importlib import import_module


def picture(value: object) -> str:
    """Return *value* as SVG."""
    return str(import_module("cardrules.display").svg(value))


def as_text(value: object) -> str:
    """Return the table of a view or a state as plain text."""
    return str(import_module("cardrules.display._scene").scene_of(value))
