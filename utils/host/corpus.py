"""Kernels that are not ours: where Debian's packages keep them."""

import re
import shlex
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from llvm_tree.common import cache_dir


@dataclass
class Source:
    path: Path
    options: list[str] = field(default_factory=list)

    def arguments(self) -> list[str]:
        # Many of piglit's sources end in .inc.
        return [*self.options, "-x", "cl", str(self.path)]


def unpacked(package: str) -> Path:
    """For a package that is too large to install, or has conflicts."""
    folder = cache_dir() / "packages" / package
    if not folder.exists():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            subprocess.run(["apt-get", "-qq", "download", package],
                           cwd=scratch, check=True)
            subprocess.run(["dpkg-deb", "-x", *Path(scratch).iterdir(), "all"],
                           cwd=scratch, check=True)
            Path(scratch, "all").rename(folder)
    return folder


def piglit_folder() -> Path:
    for folder in Path("/usr/lib").glob("*/piglit"):
        return folder
    raise SystemExit("piglit is not installed; run utils/test.sh")


def piglit_tests() -> list[Path]:
    return [path for folder in ("tests/cl/program", "generated_tests/cl")
            for path in sorted((piglit_folder() / folder).rglob("*"))
            if path.suffix in (".cl", ".program_test")]


def piglit_sources() -> list[Source]:
    sources = []
    for path in piglit_tests():
        text = path.read_text(errors="replace")
        options = " ".join(re.findall(r"^build_options:([^#\n]*)", text, re.M))
        named = re.findall(r"^program_source_file: *(\S+)", text, re.M)
        if named or path.suffix == ".cl":
            sources.append(Source(path.parent / named[0] if named else path,
                                  shlex.split(options)))
    return sources
