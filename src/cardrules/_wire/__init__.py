"""Views as JSON: reading them back, and their schema. Both follow the classes' annotations."""

from cardrules._wire._forms import schema
from cardrules._wire._reading import read_view

__all__ = ["read_view", "schema"]
