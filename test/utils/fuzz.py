"""Runs a fuzzer on seeds from the execution tests and Mesa's binaries.

usage: fuzz.py BUILD container|decoder|card|spirv|assembler [libFuzzer's options]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
SOURCES = ["atomic-address", "atomics", "barrier-global", "constant-walk",
           "fp64", "gpr-count", "image-read-write", "image-sampling",
           "irreducible", "printf", "private-array-large"]
TEXT_OFFSET = 256


def binaries(build):
    for path in sorted(TESTS.glob("Inputs/golden/*.bin")):
        yield path.read_bytes(), "cayman" in path.name
    for name in SOURCES:
        for chip in ("cypress", "cayman"):
            yield subprocess.check_output(
                [f"{build}/bin/clang", "-target", "r600-clover", "-w", "-o-",
                 f"-mcpu={chip}", TESTS / f"Execution/{name}.cl"]
            ), chip == "cayman"


def modules(build):
    for path in sorted(TESTS.glob("Link/*.spvasm")):
        yield subprocess.check_output(["spirv-as", path, "-o", "-"])
    for name in SOURCES[:7] + ["printf"]:
        for options in (["-O0", "-m64"], ["-O2"]):
            yield subprocess.check_output(
                [f"{build}/bin/clover-spirv", "-w", *options, "-o", "-",
                 TESTS / f"Execution/{name}.cl"])


def listings(build):
    for name in SOURCES:
        for chip in ("cypress", "cayman"):
            yield subprocess.check_output(
                [f"{build}/bin/clang", "-target", "r600-clover", "-w", "-S", "-o-",
                 f"-mcpu={chip}", TESTS / f"Execution/{name}.cl"])
    for path in sorted(TESTS.glob("Assembler/*.s")):
        yield path.read_bytes()


def seeds(build, target):
    if target in ("spirv", "assembler"):
        yield from (modules if target == "spirv" else listings)(build)
        return
    for binary, is_cayman in binaries(build):
        elf = binary[binary.find(b"\x7fELF"):]
        if target == "container":
            yield from (binary, elf)
        else:
            # The last bytes choose the chip, and no change to the stream.
            yield elf[TEXT_OFFSET:] + bytes([0, 0, 0, 0, is_cayman])


def main(build, target, *options):
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(seeds(build, target)):
            Path(corpus, str(number)).write_bytes(seed)
        # Reloading the corpus adds runs, as many as the timing has it.
        sys.exit(subprocess.call(
            [f"{build}/test/bin/fuzz-{target}", "-max_len=6000", "-timeout=20",
             "-malloc_limit_mb=512", "-reload=0", *options, corpus]))


if __name__ == "__main__":
    main(*sys.argv[1:])
