"""Runs our own tests. The site configuration loads this."""

import os
import shlex
import sys

import lit.formats

config = config  # noqa: F821: lit defines it.
config.name = "r600-clover"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".cl", ".comp", ".kernel", ".ll", ".s", ".spvasm", ".test"]
config.excludes = ["Inputs", "Unit", "Upstream"]
config.test_source_root = os.path.join(config.project, "test")
config.test_exec_root = os.path.join(config.build, "test")

config.environment.update(
    HOME=os.path.expanduser("~"),
    XDG_CACHE_HOME=os.environ.get("XDG_CACHE_HOME")
    or os.path.expanduser("~/.cache"),
    PATH=os.pathsep.join([f"{config.build}/bin", f"{config.build}/test/bin",
                          config.llvm_tools, "/usr/bin", "/bin"]),
    PYTHONPATH=f"{config.project}/utils:{config.project}/test/utils",
    OCL_ICD_VENDORS=f"{config.build}/etc/OpenCL/vendors",
    STOCK_CLANG=config.stock_clang, OLDEST_CLANG=config.oldest_clang,
    R600_CLOVER_BUILD_CACHE=config.cache,
    R600_CLOVER_BUILD=config.build, R600_CLOVER_CACHE="off",
    # No test is to reach a real card.
    R600_CLOVER_DEVICE="software", R600_CLOVER_LOG="quiet",
    R600_CLOVER_TIMEOUT="120", R600_CLOVER_VERIFY="1")

# For the runs that utils/ makes with another setting.
for name in ("R600_CLOVER_OTHERWISE", "R600_CLOVER_ROUNDING",
             "R600_CLOVER_STREAMS", "R600_CLOVER_VECTORS"):
    if name in os.environ:
        config.environment[name] = os.environ[name]

python = shlex.quote(sys.executable)
config.substitutions += [
    ("%clover", "clang -target r600-clover"),
    ("%opt", "opt -mtriple=r600-clover -S"),
    ("%llvm_source", shlex.quote(config.llvm_source)),
    ("%stock_clang", shlex.quote(config.stock_clang)),
    ("%oldest_clang", shlex.quote(config.oldest_clang)),
    ("%execute", f"{python} -m execute"),
    ("%glsl", f"{python} -m glsl"),
    ("%load", f"{python} -m load"),
    ("%llvm_tree", shlex.join(
        [sys.executable, f"{config.project}/utils/llvm-tree.py"]
        + ["--source", config.llvm_source] * bool(config.llvm_source))),
    ("%python", python),
    ("%debian_plugin", shlex.quote(config.debian_plugin)),
    ("%golden", shlex.quote(f"{config.project}/test/Inputs/golden")),
    ("%root", shlex.quote(config.project)),
    ("%build", shlex.quote(config.build)),
    ("%mesa", "env OCL_ICD_VENDORS=mesa.icd clover-vgpu"),
]
