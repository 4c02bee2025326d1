"""What all the commands share."""

import errno
import sys

import pytest

import cardrules
from cardrules.cli import _main, _validate, main


@pytest.mark.parametrize(("is_compiled", "build"), [(True, "compiled"), (False, "pure Python")])
def test_the_version_says_which_build_it_is(monkeypatch, capsys, is_compiled, build):
    monkeypatch.setattr(_main, "COMPILED", is_compiled)
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"cardrules {cardrules.__version__} ({build})\n"


def test_a_closed_standard_output_gets_one_line(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdout", None)
    assert main(["validate", "-"]) == 2
    assert capsys.readouterr().err == "cardrules: standard output is closed\n"


@pytest.mark.parametrize(
    ("platform", "error", "status"),
    [
        ("linux", BrokenPipeError(), 141),
        ("win32", OSError(errno.EINVAL, "Invalid argument"), 141),
        ("win32", OSError(errno.EINVAL, "Invalid argument", "what?.jsonl"), 2),
        ("linux", OSError(errno.EINVAL, "Invalid argument"), 2),
    ],
)
def test_a_reader_that_has_gone_is_no_error(monkeypatch, capsys, tmp_path, platform, error, status):
    with (tmp_path / "out").open("w") as out, monkeypatch.context() as patch:

        def run(arguments):
            patch.setattr(sys, "platform", platform)
            raise error

        patch.setattr(_validate, "run", run)
        patch.setattr(sys, "stdout", out)
        assert main(["validate", "-"]) == status
    assert bool(capsys.readouterr().err) == (status == 2)
