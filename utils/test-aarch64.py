#!/usr/bin/env python3
"""Builds the runtime for AArch64 with GCC, and runs its unit tests in QEMU.

It needs g++-aarch64-linux-gnu and qemu-user. The tests that compile a kernel
use the clang of an ordinary build.
"""

import argparse
import os
import shutil
import subprocess
import sys
from pathlib import Path

from host.layout import PROJECT, add_build_option
from llvm_tree import debian
from llvm_tree.common import MAJOR, VERSION, Failure, cache_dir

TRIPLE = "aarch64-linux-gnu"
LIBRARIES = ["libdrm-dev", "libgtest-dev", "libhwy-dev", "libzstd-dev",
             f"llvm-{MAJOR}-dev", "ocl-icd-opencl-dev", "zlib1g-dev"]


def system_root() -> Path:
    """Installing arm64's packages would remove some of the host's."""
    root = cache_dir() / f"arm64-{VERSION}"
    if not root.exists():
        with debian.archive("deb", [], cache_dir(), "arm64") as archive:
            archive.unpack(LIBRARIES, root)
    return root


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    clang = parser.parse_args().build.tool("clang")
    for program in f"{TRIPLE}-g++", "qemu-aarch64", clang:
        if not shutil.which(program):
            raise Failure(f"{program} is missing; see --help")
    root, build = system_root(), PROJECT / "build-aarch64"
    folders = [f"{root}/{name}/{TRIPLE}" for name in ("usr/lib", "lib")]
    options = {
        "CMAKE_SYSTEM_NAME": "Linux", "CMAKE_SYSTEM_PROCESSOR": "aarch64",
        "CMAKE_C_COMPILER": f"{TRIPLE}-gcc", "CMAKE_CXX_COMPILER": f"{TRIPLE}-g++",
        "CMAKE_SYSROOT": root, "CMAKE_FIND_ROOT_PATH_MODE_PROGRAM": "NEVER",
        "CMAKE_CROSSCOMPILING_EMULATOR":
            f"qemu-aarch64;-L;/usr/{TRIPLE};-E;"
            f"LD_LIBRARY_PATH=/usr/{TRIPLE}/lib:{':'.join(folders)}",
        "LLVM_PREBUILT_DIR": root / f"usr/lib/llvm-{MAJOR}",
        "R600_CLOVER_RUNTIME_ONLY": "ON", "R600_CLOVER_BUILD_TESTS": "ON"}
    environment = os.environ | {
        "PKG_CONFIG_LIBDIR": f"{folders[0]}/pkgconfig",
        "PKG_CONFIG_SYSROOT_DIR": str(root),
        "R600_CLOVER_CLANG": clang, "R600_CLOVER_CACHE": "off"}
    for arguments in (
            ["-G", "Ninja", "-S", str(PROJECT), "-B", str(build),
             *(f"-D{name}={value}" for name, value in options.items())],
            ["--build", str(build), "--target", "all", "check"]):
        if subprocess.call(["cmake", *arguments], env=environment):
            sys.exit(1)


if __name__ == "__main__":
    try:
        main()
    except Failure as error:
        sys.exit(f"test-aarch64.py: error: {error}")
