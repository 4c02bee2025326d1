"""Compiles the hot modules with mypyc, or else leaves the whole package as plain Python.

CARDRULES_PURE=1 and editable installs do not compile. CARDRULES_REQUIRE_COMPILED=1 makes a
failure to compile an error.
"""

import os
import platform
import shutil
import sys
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build import build

SOURCE = Path("src/cardrules")
CORES = os.cpu_count() or 1
DIRECT_CALLS = ["-fno-plt", "-fno-semantic-interposition"]
# On so long a file, GCC's search for this warning alone takes more than a minute.
FLAGS = ["-O2", "-Wno-misleading-indentation", *DIRECT_CALLS]
# Where functions happen to lie can change the cost of a move by a tenth.
FLAGS += ["-falign-functions=64"]
if "GCC" in platform.python_compiler():
    # mypyc's error paths make small functions look too large to inline.
    FLAGS += ["--param=max-inline-insns-auto=260", "--param=inline-unit-growth=100"]
    # These passes are slow, and make mypyc's code no faster.
    FLAGS += ["-fno-tree-pre", "-fno-code-hoisting", "-fno-gcse", "-fno-rerun-cse-after-loop"]
    FLAGS += ["-fno-tree-vrp", "-fno-ipa-icf", "-fno-crossjumping", "-fno-tree-tail-merge"]
    FLAGS += ["-fno-schedule-insns2"]
    # mypyc writes one huge file. Optimising it as it is linked shares the work among cores.
    FLAGS += [f"-flto={CORES}"]
PURE = os.environ.get("CARDRULES_PURE") == "1"
REQUIRED = os.environ.get("CARDRULES_REQUIRE_COMPILED") == "1"
IS_WANTED = not PURE and bool({"bdist_wheel", "build", "install"} & set(sys.argv))


def hot_modules() -> list[str]:
    """Return the modules that each package lists in its compiled.txt.

    attrs classes gain nothing from mypyc, and some fail under it, so none is in these.
    """
    return [
        str(listing.with_name(f"{name}.py"))
        for listing in sorted(SOURCE.rglob("compiled.txt"))
        for name in listing.read_text(encoding="utf-8").split()
    ]


def compile_into(folder: Path) -> list[Extension]:
    """Build the extensions under *folder*, and return them."""
    from mypyc.build import mypycify

    extensions: list[Extension] = mypycify(
        [f"--cache-dir={folder / 'cache'}", "--follow-imports=silent", *hot_modules()],
        opt_level="2",
        debug_level="0",
        target_dir=str(folder / "c"),
        group_name="cardrules._compiled",
    )
    # Compiled frames are left out of tracebacks: noting them costs 3% of every workload.
    for header in folder.rglob("__native_internal*.h"):
        header.write_bytes(header.read_bytes() + b"\n#define CPy_AddTraceback(...) ((void)0)\n")
    for extension in extensions:
        # A warning from a compiler that mypyc has not met is no reason to lose the speed.
        flags = [flag for flag in extension.extra_compile_args if flag != "-Werror"]
        if extension.name.endswith("__mypyc") and sys.platform != "win32":  # the rest only load it
            flags += FLAGS
            extension.extra_link_args = FLAGS
        extension.extra_compile_args = flags
    distribution = Distribution({"ext_modules": extensions})
    command = distribution.get_command_obj("build_ext")
    command.build_lib, command.build_temp = str(folder / "lib"), str(folder / "temp")
    command.parallel = CORES
    distribution.run_command("build_ext")
    return extensions


class Build(build):
    """Builds from nothing, so that no stale extension in build/ reaches a wheel."""

    def run(self) -> None:
        shutil.rmtree(self.build_lib, ignore_errors=True)
        super().run()
        if IS_COMPILED:
            shutil.copytree(SCRATCH / "lib", self.build_lib, dirs_exist_ok=True)
        elif IS_WANTED:  # pip hides what a build prints, so the library will have to say so
            Path(self.build_lib, "cardrules", "failed-to-compile").touch()


class Package(Distribution):
    """Tags the wheel for this platform only if it holds extensions."""

    def has_ext_modules(self) -> bool:
        return IS_COMPILED


def try_to_compile() -> bool:
    """Compile, before the wheel is named, if this run builds one. Say whether that was done."""
    if PURE and REQUIRED:
        sys.exit("cardrules: CARDRULES_PURE and CARDRULES_REQUIRE_COMPILED contradict each other")
    if not IS_WANTED:
        return False
    print(
        "cardrules: compiling, which takes about a minute. CARDRULES_PURE=1 skips it.",
        flush=True,
    )
    try:
        compile_into(SCRATCH)
    except (Exception, SystemExit) as error:
        if REQUIRED:
            raise
        print(f"cardrules is not compiled, and will run slower: {error}", file=sys.stderr)
        return False
    return True


with tempfile.TemporaryDirectory() as scratch:
    SCRATCH = Path(scratch)
    IS_COMPILED = try_to_compile()
    setup(distclass=Package, cmdclass={"build": Build}, script_args=["-q", *sys.argv[1:]])
