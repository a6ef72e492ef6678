"""Provides the unpatched source, from Debian's source package."""

import hashlib
import re
import shutil
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from . import debian
from .common import (BASE, MAJOR, SUBPROJECTS, VERSION, Failure, cache_dir,
                     locked, run)

PACKAGE = f"llvm-toolchain-{MAJOR}"
# Every release that has this version has the same tarball.
SUITES = ("trixie", "sid")


def download(tarball: Path) -> None:
    advice = f"configure with -DLLVM_SOURCE_DIR=<llvm-project {VERSION}>"
    if not shutil.which("apt-get"):
        raise Failure(f"only apt can download the source; {advice}")
    print(f"Downloading the LLVM {VERSION} source", file=sys.stderr)
    for suite in SUITES:
        with debian.archive("deb-src", [suite], tarball.parent) as archive:
            for version in archive.source_versions(PACKAGE):
                if f":{VERSION}-" in version and (
                        found := archive.upstream_tarball(PACKAGE, version)):
                    found.rename(tarball)
                    return
    raise Failure(f"Debian no longer serves {tarball.name}; {advice}")


def verify(tarball: Path) -> None:
    with tarball.open("rb") as file:
        found = hashlib.file_digest(file, "sha256").hexdigest()
    if found != BASE["llvm_sha256"]:
        raise Failure(f"{tarball} has SHA-256 {found}, not "
                      f"{BASE['llvm_sha256']}; delete it to download it again")


def unpack(tarball: Path, folders: Iterable[str], tree: Path) -> None:
    print(f"Unpacking {tarball.name}", file=sys.stderr)
    with tempfile.TemporaryDirectory(dir=tree.parent) as scratch:
        root = tarball.name.removesuffix(".orig.tar.xz")
        run("tar", "-xf", tarball, "-C", scratch, "--no-same-owner",
            *(f"{root}/{name}" for name in folders))
        Path(scratch, root).rename(tree)


def version_of(tree: Path) -> str:
    version_file = tree / "cmake/Modules/LLVMVersion.cmake"
    if not version_file.exists():
        raise Failure(f"{tree} is not the root of an llvm-project tree")
    return ".".join(re.findall(
        r"set\(LLVM_VERSION_(?:MAJOR|MINOR|PATCH) (\d+)\)",
        version_file.read_text()))


def pristine_tree(user_tree: Path | None) -> Path:
    """Returns the unpatched tree, which callers must only read."""
    if user_tree:
        if (found := version_of(user_tree)) != VERSION:
            raise Failure(f"{user_tree} holds LLVM {found}, not {VERSION}")
        return user_tree.resolve()

    tree = cache_dir() / f"llvm-{VERSION}"
    with locked(tree):
        if not tree.exists():
            tarball = (cache_dir() / "downloads"
                       / f"{PACKAGE}_{VERSION}.orig.tar.xz")
            if not tarball.exists():
                download(tarball)
            verify(tarball)
            unpack(tarball, SUBPROJECTS, tree)
    return tree
