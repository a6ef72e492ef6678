"""Makes one series of the patches and of our own files, for llvm-project."""

import shutil
import tempfile
import textwrap
from collections.abc import Iterable
from pathlib import Path

from .common import OVERLAY, PROJECT, Failure, patch_files
from .patched import (contents, overlay_files, patched_files, touched_files,
                      update)
from .worktree import commit_base, format_patches, git

CLOVER = "lib/Target/AMDGPUClover"
# What goes in before the patch whose title has these words: a folder of ours,
# a title and a reason.
ADDITIONS = {
    "Add the clover vendor": [
        (folder, f"[TargetParser] {verb} the chips of r600-clover",
         "The driver and the backend must agree on them.")
        for folder, verb in (("include/llvm", "Declare"),
                             ("lib/TargetParser", "Check"))],
    "Emit Clover program binaries": [
        (f"{CLOVER}/Format", "[AMDGPU] Read and write Clover's container",
         "The object writer, the linker and a runtime share this code."),
        (f"{CLOVER}/ISA", "[AMDGPU] Decode and validate Evergreen code",
         "The assembler and a software card share this code."),
        (f"{CLOVER}/Assembly", "[AMDGPU] Print and parse Clover's assembly",
         "R600's own syntax leaves out some of the encoding."),
        (f"{CLOVER}/Utils", "[AMDGPU] Add helpers for Clover's IR passes",
         "They keep what the passes find out about a kernel in the IR."),
        (f"{CLOVER}/Support", "[AMDGPU] Add helpers for Clover's tools",
         "A runtime and its tools run other programs, and validate kernels."),
        (f"{CLOVER}/Link", "[AMDGPU] Link Clover programs as IR",
         "The driver applies no relocation, and the backend has no calls."),
        (f"{CLOVER}/Prepare", "[AMDGPU] Make a module a whole Clover program",
         "The backend has no calls, so it needs the built-ins, and all inlined."),
        (f"{CLOVER}/Instrument", "[AMDGPU] Add a sanitizer for Clover",
         "Its probes let a software card find races and stray accesses."),
        (f"{CLOVER}/Optimize", "[AMDGPU] Optimize Clover kernels",
         "A VLIW bundle and a clause have costs that LLVM does not know."),
        (f"{CLOVER}/Lower", "[AMDGPU] Lower IR to what the chips have",
         "This leaves the selector only what it is known to get right."),
        (f"{CLOVER}/Pipeline", "[AMDGPU] Register and order Clover's IR passes",
         "Every call is inlined, and a program has many kernels."),
        (f"{CLOVER}/CodeGen", "[AMDGPU] Add a code generator for Clover",
         "The R600 passes after selection cannot spill, and nest only some "
         "control flow."),
        (f"{CLOVER}/Builtins", "[AMDGPU] Add built-ins for Clover",
         "libclc lacks them on R600, or gets them wrong there."),
        (CLOVER, "[AMDGPU] Add the Clover object writer",
         "It wraps the ELF from inside the MC layer.")],
    "Add the r600-clover toolchain": [
        ("lib/Driver", "[Driver] Add the jobs of r600-clover",
         "A link joins IR with clover-link, and then compiles it.")],
}
TESTS = ("test", "[AMDGPU] Add the end-to-end tests of r600-clover",
         "They need the runtime and the tools of the r600-clover project, so "
         "LLVM's own suites do not run them.")


def start(pristine: Path, tree: Path, patches: Iterable[Path]) -> None:
    """Only the files that the patches name need to be there."""
    update(tree / "llvm/LICENSE.TXT", contents(pristine / "llvm/LICENSE.TXT"))
    for name in touched_files(patches):
        update(tree / name, contents(pristine / name))
    commit_base(tree)


def add(tree: Path, folder: str, title: str, reason: str) -> None:
    target = next((theirs + folder.removeprefix(ours)
                   for ours, theirs in OVERLAY.items()
                   if folder.startswith(ours)), f"r600-clover/{folder}")
    shutil.copytree(PROJECT / folder, tree / target, dirs_exist_ok=True,
                    ignore=shutil.ignore_patterns("__pycache__"))
    git(tree, "add", "--force", ".")
    git(tree, "commit", "--quiet", "-m", title, "-m", textwrap.fill(reason, 72),
        "-m", "Upstream-status: needs an RFC\nAssisted-by: Claude")


def export(pristine: Path, folder: Path) -> int:
    """Returns the number of patches."""
    if folder.exists() and any(folder.iterdir()):
        raise Failure(f"{folder} is not empty")
    with tempfile.TemporaryDirectory() as scratch:
        made, check, out = (Path(scratch, name) for name in "abc")
        start(pristine, made, patch_files())
        for patch in patch_files():
            for words, additions in ADDITIONS.items():
                for addition in additions if words in patch.read_text() else ():
                    add(made, *addition)
            git(made, "am", "--quiet", "--keep", patch)
        add(made, *TESTS)
        format_patches(made, out)

        patches = sorted(out.iterdir())
        start(pristine, check, patches)
        git(check, "am", "--quiet", "--keep", *patches)
        for name, data in (patched_files(pristine) | overlay_files()).items():
            if contents(check / name) != data:
                raise Failure(f"the series does not give the right {name}")
        shutil.copytree(out, folder, dirs_exist_ok=True)
    return len(patches)
