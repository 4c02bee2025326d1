"""The build backend: setuptools', which asks for mypy only where a wheel is to be compiled."""

import os
import platform
import sys
from typing import Any

from setuptools import build_meta
from setuptools.build_meta import *  # noqa: F403

# What mypyc needs to check and compile the source. A later mypy that fails gives the pure build.
COMPILER = ["mypy>=2.5", "attrs>=24.2", "typing-extensions>=4.6"]
MACHINES_WITH_WHEELS = {"x86_64", "amd64", "aarch64", "arm64"}


def will_compile() -> bool:
    """Say whether to try: where mypy has no wheels, installing it could fail the whole install."""
    if os.environ.get("CARDRULES_PURE") == "1":
        return False
    has_wheels = (
        sys.implementation.name == "cpython"
        and sys.platform in ("linux", "darwin", "win32")
        and platform.machine().lower() in MACHINES_WITH_WHEELS
    )
    return has_wheels or os.environ.get("CARDRULES_REQUIRE_COMPILED") == "1"


def get_requires_for_build_wheel(config_settings: Any = None) -> list[str]:
    """Return what building a wheel needs besides setuptools."""
    return build_meta.get_requires_for_build_wheel(config_settings) + COMPILER * will_compile()
