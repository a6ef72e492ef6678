"""Finds out which fixes an LLVM needs, by running their tests on it."""

import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from email import message_from_string
from pathlib import Path

from .common import Failure, patch_files, run
from .patched import patched_files, update

TOOLS = ("clang", "llc", "llvm-mc", "llvm-readobj", "opt")
SUFFIXES = [".cl", ".ll", ".mir", ".s"]
# Without its fix, a test may never end.
CPU_SECONDS = 5
# This needs no fix. If it fails, the tools are not set up as the tests assume.
CONTROL = """
// RUN: %clang --target=%target -mcpu=%cpu %libclc_lib -O2 -emit-llvm -S -o - %s \\
// RUN:   | FileCheck %s
// CHECK: store i32 42,
kernel void control(global int *out) { *out = ldexp(10.5, 2) + tanpi(0.0f); }
"""


@dataclass(frozen=True)
class Fix:
    patch: Path
    title: str
    is_backport: bool
    # It matters beyond R600, and so leads the series.
    goes_first: bool
    tests: tuple[str, ...]

    def __str__(self) -> str:
        return f"{int(self.patch.name[:4]):2} {self.title}"


@dataclass(frozen=True)
class Toolchain:
    commands: dict[str, list[str]]
    # Has FileCheck and the like.
    helpers: Path
    resources: Path
    # With these substitutions, Clang compiles against libclc's generic code.
    libclc: dict[str, str]


def all_fixes() -> list[Fix]:
    """Leaves out the hooks of our triple."""
    found = []
    for patch in patch_files():
        text = patch.read_text()
        status = re.search(r"^Upstream-status: (needed first|needed|backport|"
                           r"needs an RFC)", text, re.MULTILINE)
        # Those that it only updates may fail on another LLVM for any reason.
        tests = re.findall(r"^--- /dev/null\n\+\+\+ b/(\w+/test/\S+)", text,
                           re.MULTILINE)
        if not status:
            raise Failure(f"{patch.name} has no Upstream-status")
        if status[1] == "needs an RFC":
            continue
        if not tests:
            raise Failure(f"{patch.name} has no test")
        title = " ".join(message_from_string(text)["Subject"].split())
        found.append(Fix(patch, title, status[1] == "backport",
                         status[1] == "needed first", tuple(tests)))
    return found


def built_toolchain(build: Path, helpers: Path) -> Toolchain:
    folders = build / "bin", build / "test/bin", build / "llvm-tools", helpers
    if not any((folder / "opt").exists() for folder in folders[:3]):
        raise Failure(f"{build} has no opt; run utils/test.sh first")
    return Toolchain(
        {tool: [next(str(folder / tool) for folder in folders
                     if (folder / tool).exists())] for tool in TOOLS},
        helpers, next(build.glob("lib/clang/*")),
        {"%target": "r600-clover", "%cpu": "cypress", "%libclc_lib": ""})


def debian_toolchain(prefix: Path, libclc: Path, helpers: Path,
                     loader: Sequence[str] = ()) -> Toolchain:
    """libclc is the root of its unpacked package."""
    library = min(path for path in libclc.rglob("*.bc")
                  if "nvptx64" in str(path) and path.exists())
    return Toolchain(
        {tool: [*loader, str(prefix / "bin" / tool)] for tool in TOOLS},
        helpers, next(prefix.glob("lib/clang/*/include")).parent,
        {"%target": "nvptx64", "-mcpu=%cpu": "-march=sm_50",
         "%libclc_lib": shlex.join(
             ["-Xclang", "-mlink-builtin-bitcode", "-Xclang", str(library)])})


def write_suite(folder: Path, tools: Toolchain) -> None:
    for name, command in tools.commands.items():
        update(folder / "bin" / name, (
            f"#!/bin/sh\nulimit -t {CPU_SECONDS}\nulimit -c 0\n"
            f'exec {shlex.join(command)} "$@"\n').encode())
        (folder / "bin" / name).chmod(0o755)
    resources = shlex.quote(str(tools.resources))
    substitutions = [
        ("%clang_cc1", f"clang -cc1 -internal-isystem {resources}/include"),
        ("%clang", f"clang -fintegrated-cc1 -resource-dir {resources}"),
        *tools.libclc.items()]
    features = {"amdgpu-registered-target", f"target={tools.libclc['%target']}"}
    path = f"{folder}/bin:{tools.helpers}:/usr/bin:/bin"
    (folder / "lit.cfg.py").write_text(
        "import lit.formats\nconfig.name = 'fixes'\n"
        f"config.suffixes = {SUFFIXES!r}\n"
        "config.test_format = lit.formats.ShTest(execute_external=True)\n"
        f"config.available_features |= {features!r}\n"
        f"config.environment['PATH'] = {path!r}\n"
        f"config.substitutions += {substitutions!r}\n")


def failing(fixes: Sequence[Fix], tools: Toolchain,
            pristine: Path) -> dict[Fix, str]:
    """Returns the fixes that have a failing test, and what that printed."""
    files = patched_files(pristine) | {"control.cl": CONTROL.encode()}
    tests = ["control.cl", *(test for fix in fixes for test in fix.tests)]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for command in tools.commands.values():
            # A tool that cannot start would fail every test.
            run(*command, "--version")
        write_suite(folder, tools)
        for test in tests:
            update(folder / test, files[test])
        subprocess.run([sys.executable, "-B", pristine / "llvm/utils/lit/lit.py",
                        "-o", "results.json", *tests],
                       cwd=folder, stdout=subprocess.DEVNULL)
        results = json.loads((folder / "results.json").read_text())["tests"]
    for result in results:
        if result["code"] == "UNSUPPORTED":
            raise Failure(f"these tools cannot run {result['name']}")
    output = {result["name"].removeprefix("fixes :: "): result["output"]
              for result in results if result["code"] != "PASS"}
    if "control.cl" in output:
        raise Failure(f"the tools fail a test of no fix:\n{output['control.cl']}")
    return {fix: "".join(output.get(test, "") for test in fix.tests)
            for fix in fixes if output.keys() & set(fix.tests)}


def prove(pristine: Path, patched: Toolchain, unpatched: Toolchain) -> None:
    fixes = all_fixes()
    broken = failing(fixes, patched, pristine)
    needed = failing(fixes, unpatched, pristine)
    for fix in fixes:
        verdict = ("FAILS WITH IT" if fix in broken else
                   "proved" if fix in needed else "PASSES WITHOUT IT")
        print(f"{fix}: {verdict}\n{broken.get(fix, '')}", end="")
    if broken or len(needed) != len(fixes):
        raise Failure("not every test shows that its fix is needed")
    print(f"Each of the {len(fixes)} fixes has a test that fails without it.")
