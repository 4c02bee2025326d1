"""What a search needs: samples of the hidden cards, keys, and fast playouts."""

from cardrules.core._play import info_key
from cardrules.engine._playouts import playouts
from cardrules.engine._sampling import Sampler, sample_state

__all__ = ["Sampler", "info_key", "playouts", "sample_state"]
