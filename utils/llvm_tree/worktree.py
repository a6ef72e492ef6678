"""Turns the patches into commits on a git work tree, and back."""

import tempfile
from pathlib import Path

from .common import PATCHES, SUBPROJECTS, VERSION, Failure, patch_files, run
from .patched import contents, update

BASE = "pristine"
AUTHOR = {"name": "The r600-clover project",
          "email": "patches@r600-clover.invalid"}


def git(tree: Path, *arguments: str | Path) -> str:
    return run("git", *arguments, cwd=tree)


def create(pristine: Path, tree: Path) -> None:
    tree.mkdir(parents=True, exist_ok=True)
    run("cp", "-a", *(pristine / name for name in SUBPROJECTS), tree)
    commit_base(tree)


def commit_base(tree: Path) -> None:
    git(tree, "init", "--quiet", "--initial-branch=patches")
    for key, value in AUTHOR.items():
        git(tree, "config", f"user.{key}", value)
    git(tree, "config", "gc.auto", "0")
    git(tree, "-c", "core.compression=1", "add", "--force", ".")
    git(tree, "commit", "--quiet", f"--message=LLVM {VERSION}")
    git(tree, "tag", BASE)


def require_clean(tree: Path) -> None:
    if git(tree, "status", "--porcelain"):
        raise Failure(f"{tree} has uncommitted changes; commit them first")


def checkout(pristine: Path, tree: Path) -> None:
    if not (tree / ".git").exists() or not git(tree, "tag", "--list", BASE):
        create(pristine, tree)
    require_clean(tree)
    # Commits that were never exported stay reachable under this name.
    git(tree, "branch", "--force", "previous")
    git(tree, "reset", "--quiet", "--hard", BASE)
    if patch_files():
        git(tree, "am", "--quiet", "--keep", *patch_files())


def format_patches(tree: Path, folder: str | Path) -> None:
    git(tree, "format-patch", "--keep-subject", "--zero-commit",
        "--no-signature", "--no-renames", "--abbrev=12",
        "--diff-algorithm=histogram", "-o", folder, BASE)


def export(tree: Path) -> None:
    if not (tree / ".git").exists():
        raise Failure(f"{tree} is not a work tree; run 'checkout' first")
    require_clean(tree)
    with tempfile.TemporaryDirectory() as scratch:
        format_patches(tree, scratch)
        names = {path.name
                 for path in (*Path(scratch).iterdir(), *patch_files())}
        for name in names:
            update(PATCHES / name, contents(Path(scratch, name)))
