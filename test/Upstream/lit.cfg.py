"""Runs the tests of the patched tree that concern R600, and some of GCN's."""

import os
import shlex
import sys

config = config  # noqa: F821: lit defines it.
utils = os.path.join(config.project, "test/utils")
sys.path.append(utils)

config.name = "upstream"
config.test_format = __import__("upstream").UpstreamTests()
config.test_source_root = config.llvm_tree
config.test_exec_root = os.path.join(config.build, "test/upstream")
config.excludes = os.listdir(config.llvm_tree)
config.environment["PATH"] = os.pathsep.join([
    f"{config.build}/bin", f"{config.build}/test/bin", config.llvm_tools,
    "/usr/bin", "/bin"])

config.available_features |= {"amdgpu-registered-target", "shell",
                              "target=r600-clover"}
# amdgpu-bf16.cu asks for this, but only parses, which takes no backend.
config.available_features.add("x86-registered-target")
if config.is_full_build:
    config.available_features.add("asserts")

include = shlex.quote(f"{config.llvm_tree}/clang/lib/Headers")
config.substitutions += [
    ("%clang_cc1", f"clang -cc1 -internal-isystem {include} -nostdsysteminc"),
    ("%clang", "clang"),
    # For libclc's tests.
    ("%target ", "r600-clover "), ("%cpu", "cypress"), ("%libclc_lib", ""),
    ("%python", shlex.quote(sys.executable)),
    ("%itanium_abi_triple", "x86_64-linux-gnu"),
]
