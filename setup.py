"""Compiles the hot modules with mypyc. Everything else about the package is in pyproject.toml."""

import sys
import tempfile
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

PACKAGE = Path("src/rulewright")
HOT = ["dice/*.py", "engine/**/*.py", "systems/*/**/*.py", "analysis/tally.py"]
# File schemas need pydantic's view of a class, and the rest run once per file, not once per fight.
COLD = {
    "__init__.py",
    "builder.py",
    "catalogue.py",
    "comments.py",
    "derive.py",
    "dialects.py",
    "equipment.py",
    "paused.py",
    "printout.py",
    "sampler.py",
    "schema.py",
    "scripted.py",
    "system.py",
}


def compiled_extensions(folder: str) -> list[Extension]:
    from mypyc.build import mypycify

    paths = {path for pattern in HOT for path in PACKAGE.glob(pattern) if path.name not in COLD}
    extensions = mypycify(
        [f"--cache-dir={folder}/mypy", "--follow-imports=silent", *sorted(map(str, paths))],
        opt_level="2",
        debug_level="0",
        target_dir=f"{folder}/c",
        group_name="rulewright",
    )
    if sys.platform == "linux":
        for extension in extensions:
            # Without this, GCC inlines no function of a shared library.
            extension.extra_compile_args.append("-fno-semantic-interposition")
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
