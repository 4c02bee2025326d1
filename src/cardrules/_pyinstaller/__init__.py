"""Tells PyInstaller, by an entry point, where the hook for this package is."""

from pathlib import Path


def hook_folders() -> list[str]:
    """Return the folders that hold hooks."""
    return [str(Path(__file__).parent)]
