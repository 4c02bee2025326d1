"""The games as numbers, for learning and search libraries.

:class:`Codec` needs no extra. The module ``vector`` needs the extra ``numpy``, and
``gymnasium``, ``pettingzoo`` and ``openspiel`` each need the extra of the same name.
"""

from cardrules.adapters._codec import Codec

__all__ = ["Codec"]
