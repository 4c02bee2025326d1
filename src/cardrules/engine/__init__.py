"""What a search needs: samples of the hidden cards, keys, and fast playouts."""

from cardrules import _help
from cardrules.core._telling import info_key
from cardrules.engine._playouts import playouts
from cardrules.engine._sampling import Sampler, sample_state

__all__ = ["Sampler", "info_key", "playouts", "sample_state"]

_help.restore_help(__name__)
