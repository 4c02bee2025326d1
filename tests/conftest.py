"""Makes property tests seeded and quick. HYPOTHESIS_PROFILE=long runs them at length.

With CARDRULES_NO_SKIPS=1, a test that lacks a package or a program fails.
"""

import importlib
import os

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile(
    "long", settings.get_profile("quick"), derandomize=False, max_examples=2000
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))

if os.environ.get("CARDRULES_NO_SKIPS") == "1":
    pytest.importorskip = lambda name, **_: importlib.import_module(name)
    pytest.skip = pytest.fail
