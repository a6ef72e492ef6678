#!/usr/bin/env python3
"""Compares random kernels on the card, at -O0 and -O2, with the host.

Exits with 1 after a mismatch or a crash. The chips take turns. Each kernel runs
directly and under clover-vgpu. One direct run in ten is in checking mode, and all
are if R600_CLOVER_SEED is set.
"""

import argparse
import ctypes
import os
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from host.layout import Build, add_build_option
from llvm_tree.common import CLANG
from random_kernels.expressions import NAMES, Type
from random_kernels.generator import GROUP_SIZE, GROUPS, INPUTS, SLOTS, Kernel

SOURCES = Path(__file__).resolve().parent / "random_kernels"
CHIPS = ["cypress", "cayman", "barts", "cedar", "caicos"]
BATCH = 10
TIME_LIMIT = 30
ZEROS = bytes(8 * GROUPS * GROUP_SIZE * SLOTS)
IN, TABLE = (random.Random(n).randbytes(4 * INPUTS) for n in range(2))


def choose_chip(seed: int) -> str:
    return CHIPS[seed % len(CHIPS)]


def make_kernel(seed: int) -> Kernel:
    # A required size gives the kernel another budget of registers.
    return Kernel(seed, requires_size=seed % 4 == 3)


def run_on_host(kernels: list[Kernel], source: Path) -> list[bytes]:
    conversions = [
        f"-Dconvert_{of}(x)=__builtin_convertvector(x, {of})"
        for bits in NAMES for signed in (False, True) for width in (2, 3, 4, 8)
        for of in [Type(bits, signed, width)]]
    path = source.with_suffix(".so")
    subprocess.run([CLANG, "-O0", "-w", "-fPIC", "-c", *conversions,
                    "-include", SOURCES / "prelude.cl", source,
                    "-o", source.with_suffix(".o")], check=True)
    subprocess.run([CLANG, "-fPIC", "-shared", source.with_suffix(".o"),
                    SOURCES / "groups.c", "-o", path], check=True)
    library = ctypes.CDLL(str(path))
    results = []
    for kernel in kernels:
        out = ctypes.create_string_buffer(len(ZEROS))
        buffers = (ctypes.c_char_p * 3)(ctypes.addressof(out), IN, TABLE)
        library.run_groups(library[kernel.name], buffers, GROUPS, GROUP_SIZE)
        results.append(out.raw)
    return results


def execute(build: Build, command: list[str], folder: Path, chip: str) -> str:
    """Returns what went wrong, if anything."""
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True,
                              env=build.environment(chip), timeout=TIME_LIMIT)
    except subprocess.TimeoutExpired:
        return f"{Path(command[0]).name} hangs"
    if done.returncode:
        return f"{Path(command[0]).name} failed: {done.stderr[:300]}"
    return ""


def check(build: Build, flags: list[str], source: Path, kernel: Kernel,
          wanted: bytes, chip: str) -> str:
    folder = source.parent
    compile_it = build.clang(f"-mcpu={chip}", "-w", "-fno-crash-diagnostics", *flags,
                             str(source), "-o", "binary")
    if problem := execute(build, compile_it, folder, chip):
        return problem
    # The buffers are raw, since llvm-spirv may say that any pointer is to char.
    run = [build.tool("clover-run"), "binary", kernel.name,
           "raw:zeros", "raw:in", "raw:table", "--save=out=out",
           f"--global={GROUPS * GROUP_SIZE}", f"--local={GROUP_SIZE}"]
    checks = kernel.name.endswith("7") or "R600_CLOVER_SEED" in os.environ
    for command in ([*run, f"--chip={chip}", *["--check"] * checks],
                    [build.tool("clover-vgpu"), f"--chip={chip}", *run, "--chip=drm"]):
        (folder / "out").unlink(missing_ok=True)
        if problem := execute(build, command, folder, chip):
            return problem
        if (folder / "out").read_bytes() != wanted:
            return f"wrong result from {Path(command[0]).name}"
    return ""


def run_batch(build: Build, flags: list[str], seeds: range) -> list[str]:
    kernels = [make_kernel(seed) for seed in seeds]
    texts = [kernel.text() for kernel in kernels]
    problems = []
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "kernel.cl")
        source.with_name("zeros").write_bytes(ZEROS)
        source.with_name("in").write_bytes(IN)
        source.with_name("table").write_bytes(TABLE)
        source.write_text("".join(texts))
        results = run_on_host(kernels, source)
        for seed, kernel, text, wanted in zip(seeds, kernels, texts, results):
            source.write_text(text)
            chip = choose_chip(seed)
            for level in ("-O0", "-O2"):
                if problem := check(build, [level, *flags], source, kernel,
                                    wanted, chip):
                    problems.append(f"seed {seed}, {chip}, {level}: {problem}")
    return problems


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    parser.add_argument("--first", type=int, default=0, metavar="SEED")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--flag", action="append", default=[],
                        help="pass this to our clang too")
    parser.add_argument("--print", action="store_true",
                        help="only print the first kernel")
    arguments = parser.parse_args()
    os.environ["R600_CLOVER_VERIFY"] = "1"
    if arguments.print:
        print(make_kernel(arguments.first).text())
        return

    seeds = range(arguments.first, arguments.first + arguments.count)
    batches = [seeds[n:n + BATCH] for n in range(0, len(seeds), BATCH)]
    failures = 0
    with ProcessPoolExecutor(os.cpu_count()) as pool:
        for problems in pool.map(
                partial(run_batch, arguments.build, arguments.flag), batches):
            failures += len(problems)
            for problem in problems:
                print(problem, flush=True)
    print(f"{len(seeds)} random kernels: {failures} failures")
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
