"""Views as JSON: reading them back, and their schema. Both follow the classes' annotations."""

from cardrules._wire._reading import read_view
from cardrules._wire._schema import schema

__all__ = ["read_view", "schema"]
