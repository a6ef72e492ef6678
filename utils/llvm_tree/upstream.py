"""Exports the fixes that LLVM's main branch still needs."""

import re
import shutil
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from . import debian, fixes
from .common import Failure, cache_dir, locked
from .patched import contents, touched_files, update
from .pristine import unpack, version_of
from .worktree import commit_base, format_patches, git

# The folders that a fix may change.
PATCHABLE = ("clang", "cmake", "libclc", "llvm")


def newest_source() -> Path:
    with debian.archive("deb-src", ["sid"], cache_dir()) as archive:
        package = archive.newest_source(r"llvm-toolchain-\d+")
        for version in archive.source_versions(package):
            release = version.partition(":")[2].rpartition("-")[0]
            tree = cache_dir() / f"llvm-{release}-upstream"
            with locked(tree):
                if not tree.exists():
                    tarball = archive.upstream_tarball(package, version)
                    if not tarball:
                        print(f"The mirror lists {release}, but does not "
                              "serve it", file=sys.stderr)
                        continue
                    unpack(tarball, PATCHABLE, tree)
            return tree
    raise Failure(f"the mirror serves no source of {package}")


def snapshot_of_main(helpers: Path) -> tuple[str, fixes.Toolchain]:
    """It needs a newer C library than the system's, and so brings its own."""
    with debian.archive("deb", ["sid", "experimental"], cache_dir()) as archive:
        major = archive.newest_binary(r"llvm-\d+").removeprefix("llvm-")
        version = archive.candidate(f"llvm-{major}")
        root = cache_dir() / f"snapshot-{version.partition(':')[2]}"
        with locked(root):
            if not root.exists():
                print(f"Downloading LLVM {version}", file=sys.stderr)
                archive.unpack(["--target-release=experimental", *(
                    f"{name}-{major}" for name in ("llvm", "clang", "libclc"))],
                    root)
    loader = next(root.glob("usr/lib/*/ld-linux*"))
    return version, fixes.debian_toolchain(
        root / f"usr/lib/llvm-{major}", root, helpers,
        [str(loader), "--library-path", str(loader.parent)])


def is_anchored(patch: Path) -> bool:
    """Whether each hunk removes lines, which place it without any context."""
    hunks = re.findall(r"^@@ -[1-9].*\n((?:[-+ ].*\n)+)", patch.read_text(), re.M)
    return all(re.search(r"^-", hunk, re.M) for hunk in hunks)


def rebase(patches: Sequence[Path], onto: Path, folder: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        tree, out = Path(scratch, "tree"), Path(scratch, "out")
        for name in touched_files(patches) | {"llvm/LICENSE.TXT"}:
            update(tree / name, contents(onto / name))
        commit_base(tree)
        for patch in patches:
            try:
                git(tree, "am", "--quiet", "--keep", "-C1", patch)
            except Failure:
                if not is_anchored(patch):
                    raise
                git(tree, "am", "--abort")
                git(tree, "am", "--quiet", "--keep", "-C0", patch)
                print(f"Check {patch.name}: the lines around it have changed")
        format_patches(tree, out)
        shutil.copytree(out, folder, dirs_exist_ok=True)


def export(pristine: Path, helpers: Path, onto: Path | None,
           folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise Failure(f"{folder} is not empty")
    onto = onto or newest_source()
    release = version_of(onto)
    version, main = snapshot_of_main(helpers)
    every = fixes.all_fixes()
    needed = fixes.failing(every, main, pristine)
    print(f"On main, as of Debian's {version}:")
    for fix in every:
        print(f"{fix}:", "main has it" if fix not in needed
              else "a backport, but its test FAILS" if fix.is_backport
              else "needed")
    patches = [fix.patch for fix in needed if not fix.is_backport]
    rebase(patches, onto, folder)
    print(f"{len(patches)} patches for LLVM {release} are in {folder}")
