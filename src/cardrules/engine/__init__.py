"""What a search needs: samples of the hidden cards, and fast random playouts."""

from cardrules.engine._playouts import playouts
from cardrules.engine._sampling import sample_state

__all__ = ["playouts", "sample_state"]
