"""``help`` works for every public name, on both builds."""

import importlib
import inspect
import pickle
import pydoc
import types
import typing

import list_api
import pytest

import cardrules
from cardrules import hearts

MODULES = [f"cardrules{suffix}" for suffix in list_api.MODULES]


def public(name):
    """Yield each public function and class of a module, with their methods and properties."""
    module = pytest.importorskip(name, exc_type=ImportError)
    for key in module.__all__:
        value = getattr(module, key)
        if inspect.isroutine(value) or inspect.isclass(value):
            yield key, value
        ours = [b for b in getattr(value, "__mro__", ()) if b.__module__.startswith("cardrules")]
        fields = {field for base in ours for field in getattr(base, "__mypyc_attrs__", ())}
        for member in {k for base in ours for k in vars(base) if k[0] != "_"} - fields:
            found = inspect.getattr_static(value, member)
            is_property = isinstance(found, property) or inspect.isgetsetdescriptor(found)
            if is_property or (inspect.isroutine(found) and callable(getattr(value, member))):
                yield f"{key}.{member}", getattr(value, member)


@pytest.mark.parametrize("name", MODULES)
def test_every_public_name_has_its_docstring_and_signature(name):
    members = dict(public(name))
    assert importlib.import_module(name).__doc__
    assert [key for key, value in members.items() if not inspect.getdoc(value)] == []
    for key, value in members.items():
        if "." not in key:
            assert inspect.getdoc(value).splitlines()[0] in pydoc.render_doc(value), key
        if inspect.isroutine(value):
            # A compiled method that is left unwrapped, for speed, has only its parameters' names.
            is_typed = inspect.signature(value).return_annotation is not inspect.Signature.empty
            assert is_typed or isinstance(value, types.MethodDescriptorType), key


def test_the_two_functions_look_like_themselves():
    for function in (cardrules.apply, cardrules.legal_actions, cardrules.view):
        assert pickle.loads(pickle.dumps(function)) is function
        assert function.__name__ in repr(function)
        shown = "".join(pydoc.plain(pydoc.render_doc(function)).split())  # newer ones wrap it
        assert f"{function.__name__}(state" in shown
    assert list(inspect.signature(cardrules.apply).parameters) == ["state", "action", "seat"]
    state = hearts.new_game(seed=7, after_pass=True)
    assert cardrules.apply(state=state, action="2C", seat=state.turn).ply == 1
    assert list(inspect.signature(cardrules.cards.RankOrder).parameters) == ["pack", "ranks"]


def test_options_show_their_real_types():
    options = inspect.signature(hearts.Rules).parameters
    assert (options["players"].annotation, options["sun"].annotation) == (int, bool)
    assert "subtract" in typing.get_args(options["moon"].annotation)
