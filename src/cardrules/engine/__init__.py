"""What a search needs: samples of the hidden cards, keys, fast playouts and a solver."""

from cardrules.core._play import info_key
from cardrules.engine._playouts import playouts
from cardrules.engine._sampling import Sampler, sample_state
from cardrules.engine._solve import distinct_actions, solve

__all__ = ["Sampler", "distinct_actions", "info_key", "playouts", "sample_state", "solve"]
