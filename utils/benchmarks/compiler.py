"""Our compiler and runtime against Debian's Clang and Mesa's Clover."""

import os
import subprocess
import tempfile
from collections.abc import Mapping, Sequence
from statistics import geometric_mean

from host.corpus import piglit_sources, unpacked
from host.layout import PROJECT, Build, peer_environment
from host.remote import call_in
from llvm_tree.common import MAJOR

from . import measure

EXAMPLE = PROJECT / "examples/saxpy"
MESA = peer_environment("mesa.icd")


def stock(*arguments: str, chip: str = "cypress") -> list[str]:
    """With libclc, and internalized as Clover does it."""
    library = unpacked(f"libclc-{MAJOR}") / f"usr/lib/clc/{chip}-r600--.bc"
    return [f"clang-{MAJOR}", "-target", "r600", f"-mcpu={chip}", "-c", "-w",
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
    compare_processes("stock Clang", (build.clang("-o-", source), os.environ),
                      (stock(source), os.environ))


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
