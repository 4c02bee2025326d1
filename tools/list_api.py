"""Lists all that users can rely on. Run it to rewrite tests/data/api.txt.

A line that leaves that file or changes may be a break, which needs its step in the changelog.
"""

import argparse
import enum
import importlib
import inspect
import re
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import attrs

from cardrules import _GAMES
from cardrules.cli._main import parser
from cardrules.core import Refusal
from cardrules.records import _faults

PATH = Path(__file__).parent.parent / "tests/data/api.txt"
MODULES = (
    "",
    *(f".{name}{masks}" for name in ("cards", "tricks", "melds") for masks in ("", ".masks")),
    *(f".{name}" for name in (*_GAMES, "records", "engine", "bots", "display")),
    *(f".{name}" for name in ("core", "kit", "trickgame", "testing")),
    *(f".adapters{name}" for name in ("", ".vector", ".gymnasium", ".pettingzoo", ".openspiel")),
)
# Users get these from the library, so how they are made is not a promise.
NOT_BUILT_BY_USERS = {"State", "View", "Card", "CardSet", "Pack", "Violation", "Report", "Paid"}
ALSO_BUILT_BY_USERS = {
    "RankOrder",
    "Codec",
    "Sampler",
    "Search",
    "Random",
    "VectorEnv",
    "Env",
    "Dice",
}


def _signature(call: Any) -> str:
    """Return the names, kinds and defaults of the parameters, which are what callers lean on."""
    parameters = inspect.signature(call).parameters.values()
    bare = [p.replace(annotation=p.empty) for p in parameters if p.name != "self"]
    return str(inspect.Signature(bare))


def _members(name: str, cls: type) -> Iterator[str]:
    ours = [base for base in cls.__mro__ if base.__module__.startswith("cardrules")]
    fields = attrs.fields_dict(cls) if attrs.has(cls) else {}
    for member in sorted({*fields, *(key for base in ours for key in vars(base))}):
        if not member.startswith("_") and member != "phrase":
            value = inspect.getattr_static(cls, member, None)
            yield f"{name}.{member}{_signature(value) if inspect.isfunction(value) else ''}"


def _describe(name: str, value: Any) -> Iterator[str]:
    if inspect.isclass(value):
        is_built = attrs.has(value) or value.__name__ in ALSO_BUILT_BY_USERS
        is_built = is_built and value.__name__ not in NOT_BUILT_BY_USERS
        yield f"class {name}{_signature(value) if is_built else ''}"
        if issubclass(value, enum.Enum):
            yield from (f"{name}.{item.name} = {item.value!r}" for item in value)
        else:
            yield from _members(name, value)
    elif inspect.isfunction(inspect.unwrap(value)):
        yield f"{name}{_signature(value)}"
    elif isinstance(value, types.MappingProxyType):
        yield from (f"{name}[{key!r}] = {item!r}" for key, item in value.items())
    else:
        yield name


def record_codes() -> list[str]:
    """Return the code of each fault of a record that is no refusal."""
    source = "".join(p.read_text("utf-8") for p in Path(_faults.__file__).parent.glob("*.py"))
    return sorted(set(re.findall(r'Fault[(,]\s*"(\w+)"', source)))


def refusals() -> dict[str, list[Refusal]]:
    """Return the refusals that all games share, each game's own, and those of records."""
    homes = {n: importlib.import_module(f"cardrules.{n}._refusals") for n in ("core", *_GAMES)}
    homes["trickgame"] = importlib.import_module("cardrules.trickgame._actions")
    return {
        name: [value for value in vars(module).values() if isinstance(value, Refusal)]
        for name, module in {**homes, "records": _faults}.items()
    }


def commands() -> dict[str, argparse.ArgumentParser]:
    """Return the parser of each command."""
    (group,) = (a for a in parser()._actions if isinstance(a, argparse._SubParsersAction))
    return dict(group.choices)


def listing() -> Iterator[str]:
    """Yield a line for each public name, code and flag."""
    for suffix in MODULES:
        module = importlib.import_module(f"cardrules{suffix}")
        for name in sorted(module.__all__):
            yield from _describe(f"{module.__name__}.{name}", getattr(module, name))
    for home, found in refusals().items():
        yield from sorted({f"code {home} {refusal.code}" for refusal in found})
    yield from (f"code records {c}" for c in record_codes())
    for name, command in commands().items():
        for action in command._actions:
            yield f"cardrules {name} {' '.join(action.option_strings) or action.metavar}"


def pinned() -> list[str]:
    """Return the lines of the file."""
    return PATH.read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    PATH.write_text("\n".join(listing()) + "\n", encoding="utf-8", newline="\n")
