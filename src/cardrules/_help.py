"""Gives compiled functions and classes the docstrings and signatures that mypyc drops.

They are read from the source beside the extension, and only when asked for. Compiled callers
go straight to one another, so only a call from Python pays, some 40 ns. A class whose members
must not pay even that has an empty base named ``_...Help``, where :func:`inspect.getdoc` finds
their docstrings.
"""

import ast
import functools
import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from types import BuiltinFunctionType, GetSetDescriptorType, MethodDescriptorType
from typing import Any


@functools.cache
def _source(module: str) -> ast.Module:
    path = Path(__file__).parent.joinpath(*module.split(".")[1:]).with_suffix(".py")
    return ast.parse(path.read_bytes() if path.exists() else "")  # a frozen app has no source


def _definition(module: str, qualname: str) -> Any:
    """Return the last definition of a name, which follows any overloads."""
    node: Any = _source(module)
    for name in qualname.split("."):
        node = {getattr(n, "name", ""): n for n in getattr(node, "body", ())}.get(name)
    return node


def _docstring(module: str, qualname: str) -> str | None:
    node = _definition(module, qualname)
    return node and ast.get_docstring(node)


def _as_written(module: str, qualname: str) -> Any:
    """Return a Python function of the same definition, to be inspected and never called."""
    node, made = _definition(module, qualname), dict[str, Any]()
    if node is None:
        return None
    node.decorator_list = []
    exec(compile(ast.Module([node], []), module, "exec"), vars(sys.modules[module]), made)
    return made[node.name]


class Described(functools.partial[Any]):
    """A compiled function or method, with its docstring and signature."""

    __name__: str
    __qualname__: str
    offered_in: str | None

    if sys.version_info[:2] == (3, 13):  # whose help takes no partial for a routine
        __class__ = property(lambda _: BuiltinFunctionType)

    @classmethod
    def of(cls, function: Any, module: str, offered_in: str | None = None) -> "Described":
        """Wrap a *function* that is defined in *module*, and that users may find in another."""
        described = cls(function)
        described.__module__, described.offered_in = module, offered_in
        described.__name__, described.__qualname__ = function.__name__, function.__qualname__
        return described

    @property
    def __doc__(self) -> str | None:  # type: ignore[override]
        return _docstring(self.__module__, self.__qualname__)

    @functools.cached_property
    def __wrapped__(self) -> Any:
        return _as_written(self.__module__, self.__qualname__) or self.func

    @property
    def __annotations__(self) -> Any:  # type: ignore[override]
        return getattr(self.__wrapped__, "__annotations__", {})

    def __get__(self, instance: object, owner: type | None = None) -> Any:
        is_bound = instance is not None and isinstance(self.func, MethodDescriptorType)
        return self.func.__get__(instance, owner) if is_bound else self

    def __reduce__(self) -> tuple[Any, ...]:
        return resolve_name, (f"{self.offered_in or self.__module__}:{self.__qualname__}",)

    def __repr__(self) -> str:
        return f"<compiled function {self.__qualname__}>"


class _Property(property):
    def __init__(self, getter: GetSetDescriptorType, module: str) -> None:
        super().__init__(getter.__get__, doc="")
        self._where = module, getter.__qualname__

    @property
    def __doc__(self) -> str | None:
        return _docstring(*self._where)

    @__doc__.setter
    def __doc__(self, text: str | None) -> None:
        """Take no notice of the docstring that ``property`` sets."""


class _WhenAsked:
    """An attribute of one class, which its subclasses do not inherit."""

    def __init__(self, kind: type, work_out: Callable[[type], object]) -> None:
        self._kind, self._work_out = kind, work_out

    def __get__(self, instance: object, owner: type) -> object:
        return self._work_out(owner) if owner is self._kind else None


def _signature(kind: type) -> inspect.Signature | None:
    for base in filter(_is_compiled, kind.__mro__):
        if init := _as_written(base.__module__, f"{base.__name__}.__init__"):
            return inspect.signature(init.__get__(kind))
    return None


def _is_compiled(kind: type) -> bool:
    return "__mypyc_attrs__" in vars(kind)


@functools.cache
def restore_class(kind: Any) -> None:
    """Give a compiled class and its public members their help."""
    if not _is_compiled(kind):
        return
    module, base = kind.__module__, kind.__base__
    kind.__doc__ = _WhenAsked(kind, lambda kind: _docstring(module, kind.__name__))
    kind.__signature__ = _WhenAsked(kind, _signature)
    home = base if base.__name__.endswith("Help") else kind
    for name, member in list(vars(kind).items()):
        if name.startswith("_") or name in kind.__mypyc_attrs__ or hasattr(base, name):
            continue
        if isinstance(member, GetSetDescriptorType):
            setattr(home, name, _Property(member, module))
        elif isinstance(member, MethodDescriptorType):
            setattr(home, name, Described.of(member, module))


_functions: dict[object, object] = {}


def restore_help(*modules: str) -> None:
    """Give help to all that is compiled in the ``__all__`` of some *modules*, and to them."""
    for module in map(sys.modules.__getitem__, modules):
        if not module.__doc__ and sys.flags.optimize < 2:
            module.__doc__ = ast.get_docstring(_source(module.__name__))
        for name, value in vars(module).copy().items():
            if name not in module.__all__:
                continue
            if isinstance(value, type):
                restore_class(value)
            elif type(value) is BuiltinFunctionType:
                if value not in _functions:
                    _functions[value] = Described.of(value, value.__module__, module.__name__)
                setattr(module, name, _functions[value])
