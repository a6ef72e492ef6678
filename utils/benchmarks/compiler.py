"""Our compiler and runtime against Debian's Clang and Mesa's Clover."""

import json
import os
import struct
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import geometric_mean
from typing import NamedTuple

from host.corpus import piglit_sources, unpacked
from host.layout import PROJECT, Build, peer_environment
from host.remote import call_in
from llvm_tree.common import MAJOR

from . import measure
from .card import POCL, table
from .workloads import KERNELS, WORKLOADS, agree

EXAMPLE = PROJECT / "examples/saxpy"
MESA = peer_environment("mesa.icd")


def stock(*arguments: str, major: str = MAJOR) -> list[str]:
    """With libclc, and internalized as Clover does it."""
    library = unpacked(f"libclc-{major}") / "usr/lib/clc/cypress-r600--.bc"
    return [f"clang-{major}", "-target", "r600", "-mcpu=cypress", "-c", "-w",
            "-fno-crash-diagnostics", "-Xclang", "-mlink-builtin-bitcode",
            "-Xclang", str(library), "-Xclang", "-mcode-object-version=none",
            "-mllvm", "-amdgpu-internalize-symbols", "-o-", *arguments]


def output(command: Sequence[str],
           environment: Mapping[str, str] | None = None) -> bytes:
    return subprocess.check_output(command, env=environment, timeout=30,
                                   stderr=subprocess.DEVNULL)


def compare_processes(peer: str,
                      *runs: tuple[list[str], Mapping[str, str]]) -> None:
    figures = []
    for command, environment in runs:
        seconds = measure.shortest(lambda: output(command, environment), 2)
        with tempfile.NamedTemporaryFile() as log:
            output(["/usr/bin/time", "-o", log.name, "-f%M", *command],
                   environment)
            figures.append((seconds, int(log.read()) / 1024))
    (ours, our_memory), (theirs, their_memory) = figures
    print(f"{ours * 1000:.1f} ms and {our_memory:.0f} MiB; {peer} takes "
          f"{theirs / ours:.1f} times as long, and {their_memory:.0f} MiB")


def small_kernel(build: Build) -> None:
    """compiling a small kernel, whole process"""
    source = str(EXAMPLE / "saxpy.cl")
    # The older one is the default of Debian 13.
    for major in "19", MAJOR:
        compare_processes(f"stock Clang {major}",
                          (build.clang("-o-", source), os.environ),
                          (stock(source, major=major), os.environ))


def piglit(build: Build) -> None:
    """compiling each third of piglit's programs, if stock can"""
    ratios = []
    for source in piglit_sources()[::3]:
        try:
            theirs, ours = (
                measure.shortest(lambda: output(command), 0) for command in (
                    stock(*source.arguments()),
                    build.clang("-w", "-o-", *source.arguments())))
        except subprocess.SubprocessError:
            continue
        ratios.append(theirs / ours)
    print(f"{geometric_mean(ratios):.2f} times as fast as stock, over "
          f"{len(ratios)} programs")


def build_program(build: Build) -> None:
    """clBuildProgram of a small kernel"""
    source = (EXAMPLE / "saxpy.cl").read_bytes()
    mesa = call_in(MESA, measure.build, source,
                   prefix=[build.tool("clover-vgpu")])
    with tempfile.TemporaryDirectory() as folder:
        for label, cache in (("compiled", "off"), ("cached", folder)):
            ours = call_in(build.environment(R600_CLOVER_CACHE=cache),
                           measure.build, source)
            print(f"{label}: {ours * 1000:.2f} ms, {mesa / ours:.1f} times as "
                  "fast as Clover")


def start(build: Build) -> None:
    """from the start of a process to a binary's first result"""
    with tempfile.TemporaryDirectory() as folder:
        command = [f"{folder}/host", f"{folder}/binary"]
        output(["cc", "-O2", f"{EXAMPLE}/host.c", "-lOpenCL", "-o",
                command[0]])
        output(build.clang(f"{EXAMPLE}/saxpy.cl", "-o", command[1]))
        compare_processes("Clover", (command, build.environment()),
                          ([build.tool("clover-vgpu"), *command], MESA))


def load(build: Build) -> None:
    """loading a binary and creating its kernels, by their number"""
    text = (EXAMPLE / "saxpy.cl").read_text()
    for count in 100, 1000:
        binary = subprocess.check_output(
            build.clang("-o-", "-xcl", "-"), input="".join(
                text.replace("saxpy", f"k{n}") for n in range(count)).encode())
        seconds, memory = call_in(build.environment(), measure.load, binary)
        print(f"{count} kernels in {len(binary) // 1024} KiB: "
              f"{seconds * 1000:.1f} ms and {memory} KiB")


def with_code(binary: bytes, elf: bytes) -> bytes:
    """Puts another ELF into a container that has one kernel."""
    sizes = struct.pack("3I", len(elf), len(elf) + 4, len(elf))
    return binary[:binary.index(b"\x7fELF") - 12] + sizes + elf + bytes(8)


class Cost(NamedTuple):
    bundles: int
    nanoseconds: int
    gprs: int

    def against(self, other: "Cost") -> list[float]:
        return [self.nanoseconds / other.nanoseconds, self.bundles / other.bundles,
                self.gprs, other.gprs]


COST_HEADINGS = "    estimate     bundles        GPRs  other GPRs"


def cost(build: Build, name: str, binary: bytes,
         under_mesa: bool = False) -> Cost | None:
    """Returns None if the result is wrong."""
    with tempfile.TemporaryDirectory() as folder:
        counters, path = Path(folder, "counters"), Path(folder, "binary")
        _, result = call_in(
            (MESA if under_mesa else build.environment())
            | {"R600_CLOVER_COUNTERS": str(counters)},
            measure.kernel, name, False, binary, 0, quiet=True,
            prefix=[build.tool("clover-vgpu")] * under_mesa)
        if not agree(result, call_in(POCL, measure.kernel, name, False, b"", 0)[1]):
            return None
        path.write_bytes(binary)
        report, = json.loads(output([build.tool("clover-objdump"), "--json",
                                     str(path)]))
        _, bundles, _, nanoseconds, *_ = counters.read_text().split()
        return Cost(int(bundles), int(nanoseconds), report["kernels"][0]["gprs"])


def code(build: Build) -> None:
    """estimated time and executed bundles as shares of stock's, where it is right"""
    rows = {}
    for name in WORKLOADS:
        source = str(KERNELS / f"{name}.cl")
        binary = output(build.clang("-w", "-o-", source))
        try:
            # Its own driver gives it the cache, which ours could not.
            theirs = cost(build, name, with_code(binary, output(stock(source))),
                          under_mesa=True)
        except subprocess.SubprocessError:
            continue
        ours = cost(build, name, binary)
        if not ours:
            raise SystemExit(f"{name}: the result is wrong")
        if theirs:
            rows[name] = ours.against(theirs)
    table(COST_HEADINGS, rows)
