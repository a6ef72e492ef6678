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


def apply(tree: Path, patch: Path) -> str:
    """Commits the patch if it can, and returns what became of it."""
    def fits(*options: str) -> bool:
        try:
            git(tree, "apply", "--check", *options, patch)
        except Failure:
            return False
        return True

    if fits("--reverse"):
        return "obsolete: the source has it"
    if fits("-C1"):
        git(tree, "am", "--quiet", "--keep", "-C1", patch)
        return "written"
    if is_anchored(patch) and fits("-C0"):
        git(tree, "am", "--quiet", "--keep", "-C0", patch)
        return "written, but CHECK IT: the lines around it have changed"
    return "LEFT OUT: it does not apply"


def write_series(needed: Sequence[fixes.Fix], onto: Path,
                 folder: Path) -> dict[fixes.Fix, str]:
    """Returns what became of each fix."""
    with tempfile.TemporaryDirectory() as scratch:
        tree, out = Path(scratch, "tree"), Path(scratch, "out")
        for name in touched_files(fix.patch for fix in needed) | {"llvm/LICENSE.TXT"}:
            update(tree / name, contents(onto / name))
        commit_base(tree)
        verdicts = {fix: apply(tree, fix.patch)
                    for fix in sorted(needed, key=lambda fix: not fix.goes_first)}
        format_patches(tree, out)
        shutil.copytree(out, folder, dirs_exist_ok=True)
    return verdicts


def export(every: Sequence[fixes.Fix], tools: fixes.Toolchain, pristine: Path,
           onto: Path, folder: Path) -> None:
    """Writes, for the source in onto, the fixes whose tests fail with the tools."""
    failing = fixes.failing(every, tools, pristine)
    verdicts = write_series([fix for fix in failing if not fix.is_backport],
                            onto, folder)
    for fix in every:
        if fix not in failing:
            print(f"{fix}: obsolete: its tests pass")
        else:
            print(f"{fix}: {verdicts.get(fix, 'a backport, but its test FAILS')}")
    count = len(list(folder.iterdir()))
    print(f"{count} patches for LLVM {version_of(onto)} are in {folder}")


def export_for_main(pristine: Path, helpers: Path, onto: Path | None,
                    folder: Path) -> None:
    if folder.exists() and any(folder.iterdir()):
        raise Failure(f"{folder} is not empty")
    onto = onto or newest_source()
    # A folder that is no llvm-project is refused before the download.
    version_of(onto)
    version, main = snapshot_of_main(helpers)
    print(f"The tests run on main, as of Debian's {version}.")
    export(fixes.all_fixes(), main, pristine, onto, folder)
