"""Locations and helpers that all commands share."""

import contextlib
import fcntl
import os
import re
import shlex
import subprocess
from collections.abc import Iterator
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
PATCHES = PROJECT / "llvm-patches"
BASE = dict(re.findall(r"^(\w+)=(.*)$", (PATCHES / "base.conf").read_text(),
                       re.MULTILINE))
VERSION = BASE["llvm_version"]
MAJOR = VERSION.partition(".")[0]
# Debian's own build of that release.
CLANG = f"clang-{MAJOR}"

# The folders of llvm-project that we build and patch.
SUBPROJECTS = ("clang", "cmake", "libclc", "llvm", "third-party")

# Our folders, and where a fork of llvm-project would keep them.
OVERLAY = {
    "lib/Target/AMDGPUClover": "llvm/lib/Target/AMDGPUClover",
    "lib/Driver": "clang/lib/Driver",
    "lib/TargetParser": "llvm/lib/TargetParser",
    "include/llvm": "llvm/include/llvm",
}


class Failure(Exception):
    """An error to show to the user, with no traceback."""


def cache_dir() -> Path:
    if chosen := os.environ.get("R600_CLOVER_BUILD_CACHE"):
        return Path(chosen)
    base = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(base) / "r600-clover"


def patch_files() -> list[Path]:
    return sorted(PATCHES.glob("[0-9][0-9][0-9][0-9]-*.patch"))


def run(*command: str | Path, cwd: Path | None = None) -> str:
    """Runs a command and returns its standard output."""
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    if done.returncode:
        shown = shlex.join(map(str, command))
        raise Failure(f"{shown} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


@contextlib.contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps other processes from preparing the same folder."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield
