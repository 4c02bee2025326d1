"""Pictures of cards, views and states, and a page that steps through a record."""

from cardrules.display._page import html
from cardrules.display._svg import svg

__all__ = ["html", "svg"]
