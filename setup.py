"""Compiles the hot modules with mypyc. Everything else about the package is in pyproject.toml."""

import sys
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

PACKAGE = Path("src/rulewright")
HOT = [
    "dice/*.py",
    "engine/**/*.py",
    "systems/*/**/*.py",
    "analysis/tally.py",
    "analysis/chain/*.py",
]
# File schemas need pydantic's view of a class, and the rest run once per file, not once per fight.
COLD = [
    "**/__init__.py",
    "**/options.py",
    "**/schema.py",
    "**/system.py",
    "dice/comments.py",
    "dice/dialects.py",
    "engine/answerers/paused.py",
    "engine/answerers/scripted.py",
    "engine/catalogue.py",
    "systems/*/builder.py",
    "systems/*/character.py",
    "systems/*/derive.py",
    "systems/*/equipment.py",
    "systems/*/printout.py",
    "systems/*/sampler.py",
    "systems/*/scores.py",
    "systems/*/wielding.py",
]

# Clang takes these too, or ignores them.
GCC_OPTIONS = [
    "-Wno-error",  # a warning that some other compiler adds is no reason to run interpreted
    "-fno-plt",
    "--param=max-inline-insns-auto=60",  # error handling makes the smallest functions look large
]


def matching(patterns: list[str]) -> set[Path]:
    return {path for pattern in patterns for path in PACKAGE.glob(pattern)}


def compiled_extensions(folder: str) -> list[Extension]:
    from mypyc.build import mypycify

    paths = matching(HOT) - matching(COLD)
    extensions = mypycify(
        [f"--cache-dir={folder}/mypy", "--follow-imports=silent", *sorted(map(str, paths))],
        opt_level="2",
        debug_level="0",
        target_dir=f"{folder}/c",
        group_name="rulewright",
    )
    if sys.platform != "win32":
        for extension in extensions:
            extension.extra_compile_args = [*extension.extra_compile_args, *GCC_OPTIONS]
    return extensions


class BuildAllOrNothing(build_ext):
    """Leaves the package interpreted when compiling fails: half of it compiled cannot import."""

    def run(self) -> None:
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            self.warn(f"rulewright will run interpreted, because compiling failed: {error}")
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)


# A fresh folder each time, so that nothing left by an earlier build is installed.
with tempfile.TemporaryDirectory() as scratch:
    # Editable installs stay interpreted, so that edits take effect.
    wants_binaries = "bdist_wheel" in sys.argv
    setup(
        ext_modules=compiled_extensions(scratch) if wants_binaries else [],
        cmdclass={"build_ext": BuildAllOrNothing},
        options={"build": {"build_base": f"{scratch}/build"}, "build_ext": {"parallel": True}},
    )
