"""Worker processes, and what must not crash or outlive the command."""

import contextlib
import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import first_whist  # noqa: F401  (registers the fifth game)
import pytest
from playing import random_states

from cardrules.records import dumps, validate_files

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="it finds workers in /proc")
BATCH = b"7\n" * 256
KILLED = b"cardrules: a worker process was killed, so not every record is checked\n"


def test_a_game_that_was_registered_by_hand_is_known_to_spawned_workers(tmp_path):
    state, path = random_states("first_whist", 1)[-1], tmp_path / "whist.jsonl"
    path.write_text(dumps(state), encoding="utf-8")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        [report] = validate_files(path, executor=pool)
    assert (report.verdict, report.state) == ("valid", state)


def test_a_game_that_an_entry_point_names_is_known_to_spawned_workers(tmp_path):
    about = tmp_path / "fifth-1.dist-info"
    about.mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: fifth\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[cardrules.games]\nfirst_whist = first_whist\n")
    code = (
        "import multiprocessing, sys; from cardrules.cli import main;"
        "multiprocessing.set_start_method('spawn'); sys.exit(main(['validate', '--jobs=2', '-']))"
    )
    done = subprocess.run(
        [sys.executable, "-c", code],
        input=dumps(random_states("first_whist", 1)[-1]),
        env={**os.environ, "PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])},
        capture_output=True,
        text=True,
        check=False,
    )
    assert (done.stdout, done.stderr) == ("1 record: 1 valid\n", "")


@contextlib.contextmanager
def command_at_work():
    """Yield the command, in a group of its own, once a worker has answered."""
    code = (
        "import multiprocessing, sys; from cardrules.cli import main;"
        "multiprocessing.set_start_method('fork'); sys.exit(main(['validate', '--jobs=2', '-']))"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-u", "-c", code], process_group=0, **pipes) as process:
        try:
            process.stdin.write(BATCH * 64)  # as many as may be under way
            process.stdin.flush()
            assert b"not_a_record" in process.stdout.readline()
            yield process
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def workers_of(process):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            if int(stat.read_bytes().rpartition(b")")[2].split()[1]) == process.pid:
                found.append(int(stat.parent.name))
    return found


@on_linux
def test_a_killed_worker_gives_one_line_and_status_2():
    with command_at_work() as process:
        os.kill(workers_of(process)[0], signal.SIGKILL)
        errors = process.communicate(BATCH * 64, timeout=120)[1]
    assert (process.returncode, errors) == (2, KILLED)


@on_linux
def test_a_worker_that_is_killed_in_mid_answer_does_not_leave_the_command_waiting():
    code = """if True:
        import multiprocessing.connection, os, sys
        from cardrules.cli import main

        def begin_to_answer(pipe, *data):
            os.write(pipe.fileno(), b"\\0\\1\\0\\0")  # the length of what is to follow
            os.kill(os.getpid(), 9)

        def in_a_worker():
            multiprocessing.connection.Connection.send_bytes = begin_to_answer

        os.register_at_fork(after_in_child=in_a_worker)
        multiprocessing.set_start_method("fork")
        sys.exit(main(["validate", "--jobs=2", "-"]))
    """
    command = [sys.executable, "-c", code]
    done = subprocess.run(command, input=BATCH, capture_output=True, timeout=120, check=False)
    assert (done.returncode, done.stderr) == (2, KILLED)


@on_linux
def test_workers_end_when_their_parent_is_killed():
    with command_at_work() as process:
        assert len(workers_of(process)) == 2
        process.kill()
        assert process.communicate(timeout=120)[1] == b""  # they hold its pipes until they end


def test_nesting_is_checked_before_the_decoder_can_overflow_the_stack():
    code = (
        "import sys; from cardrules import records; sys.setrecursionlimit(10**7);"
        "print(records.validate('[' * 500_000).code, records.validate('{\"a\":' * 500_000).code)"
    )
    assert subprocess.check_output([sys.executable, "-c", code]).split() == [b"too_deep"] * 2
