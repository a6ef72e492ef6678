"""Keeps a patched copy of the source current, touching as little as it can."""

import re
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

from .common import OVERLAY, PROJECT, locked, patch_files, run

# Lists the files of a copy that differ from the pristine tree.
MANIFEST = "changed-files.txt"


def touched_files(patches: Iterable[Path]) -> set[str]:
    return {name for patch in patches for name in re.findall(
        r"^diff --git a/(\S+) ", patch.read_text(), re.MULTILINE)}


def patched_files(pristine: Path) -> dict[str, bytes | None]:
    """Returns what the patches make of each file; None if they delete it."""
    patches = patch_files()
    names = touched_files(patches)
    with tempfile.TemporaryDirectory() as scratch:
        stage = Path(scratch)
        for name in names:
            update(stage / name, contents(pristine / name))
        run("git", "init", "--quiet", cwd=stage)
        for patch in patches:
            run("git", "apply", "--whitespace=nowarn", patch, cwd=stage)
        return {name: contents(stage / name) for name in names}


def overlay_files() -> dict[str, bytes | None]:
    return {f"{theirs}/{path.relative_to(PROJECT / ours)}": contents(path)
            for ours, theirs in OVERLAY.items()
            for path in (PROJECT / ours).rglob("*") if path.is_file()}


def contents(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def update(path: Path, wanted: bytes | None) -> None:
    """An unchanged file keeps its time stamp, so it causes no rebuild."""
    if contents(path) == wanted:
        return
    if wanted is None:
        path.unlink()
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(wanted)


def changed_files(copy: Path) -> list[str]:
    return (copy / MANIFEST).read_text().splitlines()


def sync(pristine: Path, copy: Path, folders: Iterable[str],
         with_overlay: bool) -> None:
    wanted = patched_files(pristine)
    if with_overlay:
        wanted |= overlay_files()

    with locked(copy):
        for folder in folders:
            if not (copy / folder).exists():
                partial = copy / f"{folder}.partial"
                shutil.copytree(pristine / folder, partial, symlinks=True,
                                dirs_exist_ok=True)
                partial.rename(copy / folder)

        (copy / MANIFEST).touch()
        for name in set(changed_files(copy)) - wanted.keys():
            update(copy / name, contents(pristine / name))
        # The list goes first, so that an interrupted run leaves no stray edit.
        update(copy / MANIFEST,
               "".join(f"{name}\n" for name in sorted(wanted)).encode())
        for name, data in wanted.items():
            update(copy / name, data)
