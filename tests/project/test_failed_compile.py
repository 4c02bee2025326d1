"""A build that could not compile says so, once."""

import warnings

import pytest

import cardrules
from cardrules import _native, bots, engine, records, view

STATE = cardrules.new_game("terceti", seed=1)
JOBS = {
    "search": lambda: bots.Search(1)(view(STATE, STATE.turn)),
    "review": lambda: bots.review(STATE, 0),
    "sampler": lambda: engine.Sampler(view(STATE, 0)),
    "playouts": lambda: engine.playouts(STATE, 1),
    "files": lambda: list(records.validate_files([])),
}


@pytest.fixture
def marker(monkeypatch, tmp_path):
    monkeypatch.setattr(_native, "__file__", str(tmp_path / "_native.py"))
    monkeypatch.delenv("CARDRULES_PURE", raising=False)
    _native.warn_if_slow.cache_clear()
    yield tmp_path / "failed-to-compile"
    _native.warn_if_slow.cache_clear()


def warnings_of(job):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        job()
        job()
    return [str(warning.message) for warning in caught]


@pytest.mark.parametrize("job", JOBS.values(), ids=JOBS)
def test_the_first_search_or_batch_gives_the_mend(marker, job):
    marker.touch()
    (message,) = warnings_of(job)
    assert "Install a C compiler" in message


def test_a_build_that_did_not_fail_is_silent(marker):
    assert warnings_of(JOBS["search"]) == []


def test_so_is_one_that_the_user_wants_pure(marker, monkeypatch):
    marker.touch()
    monkeypatch.setenv("CARDRULES_PURE", "1")
    assert warnings_of(JOBS["search"]) == []
