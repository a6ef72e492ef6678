#!/usr/bin/env python3
"""Runs a command, with each OpenCL source that it compiles going through SPIR-V.

The command may use our runtime, or be one of the scripts here. A source that the
producer cannot make into valid SPIR-V is compiled directly, and counted.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from host.layout import Build, add_build_option
from llvm_tree.common import CLANG

# It holds this script's options while the script stands in for our clang.
STATE = "VIA_SPIRV"
MACROS = ["-D__OPENCL_VERSION__=300", "-D__IMAGE_SUPPORT__=1"]


def find_translator() -> tuple[str, str]:
    """Returns Khronos's translator, and the Clang whose bitcode it reads."""
    for major in range(int(CLANG.split("-")[-1]), 14, -1):
        tools = f"llvm-spirv-{major}", f"clang-{major}"
        if all(map(shutil.which, tools)):
            return tools
    raise SystemExit("no llvm-spirv-N is installed beside its clang-N")


def produce(build: Build, producer: str, level: str, options: list[str],
            source: Path, module: Path) -> bool:
    bitcode = module.with_suffix(".bc")
    steps: list[list[str | Path]] = [
        [build.tool(producer), level, *options, source, "-o", module]]
    if producer == "llvm-spirv":
        translator, clang = find_translator()
        steps = [[clang, "-target", "spir", level, "-fgnu89-inline", *options,
                  "-cl-kernel-arg-info", "-fno-discard-value-names", "-c", "-emit-llvm",
                  source, "-o", bitcode],
                 # Its output of 1.4 lacks the lists of variables that 1.4 demands.
                 [translator, "--spirv-max-version=1.3", bitcode, "-o", module],
                 ["spirv-val", module]]
    return all(subprocess.run(step, capture_output=True).returncode == 0
               for step in steps)


def stand_in(arguments: list[str]) -> int:
    root, producer, level, log = os.environ[STATE].split("\n")
    build = Build(Path(root))
    is_piped = arguments[-3:] == ["-x", "cl", "-"]
    files = [word for word in arguments if word.endswith(".cl") and word[0] != "-"]
    if not is_piped and not files:
        return subprocess.call([build.tool("clang"), *arguments])
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "k.cl") if is_piped else Path(files[0])
        if is_piped:
            source.write_bytes(sys.stdin.buffer.read())
        others = arguments[:-1] if is_piped else arguments
        rest = [word for word in others if word not in ("-x", "cl", *files)]
        options = [w for w in rest if w.startswith(("-D", "-I", "-cl-", "-Werror"))]
        module = Path(folder, "k.spv")
        is_made = produce(build, producer, level, [*MACROS, "-I.", *options],
                          source, module)
        with open(log, "a") as file:
            print("converted" if is_made else "direct", file=file)
        return subprocess.call([build.tool("clang"), "-Qunused-arguments", "-I.", *rest,
                                module if is_made else source])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    parser.add_argument("--producer", choices=["clover-spirv", "llvm-spirv"],
                        default="clover-spirv")
    parser.add_argument("-O", dest="level", choices="0123", default="2",
                        help="the producer's level of optimization")
    parser.add_argument("command", nargs=argparse.REMAINDER)
    arguments = parser.parse_args()
    if arguments.producer == "llvm-spirv":
        find_translator()
    with tempfile.NamedTemporaryFile("r") as log:
        level = f"-O{arguments.level}"
        state = arguments.build.root, arguments.producer, level, log.name
        status = subprocess.call(arguments.command, env=os.environ | {
            STATE: "\n".join(map(str, state)),
            "R600_CLOVER_CLANG": str(Path(__file__).resolve())})
        counts = Counter(log.read().split())
    print(f"{counts['converted']} sources went through {arguments.producer}, "
          f"and {counts['direct']} did not")
    return status or counts["converted"] == 0


if __name__ == "__main__":
    sys.exit(stand_in(sys.argv[1:]) if STATE in os.environ else main())
