"""Runs the GoogleTest programs, whose names end in Tests."""

import os

import lit.formats

config = config  # noqa: F821: lit defines it.
config.name = "unit"
config.test_format = lit.formats.GoogleTest("bin", "Tests")
config.test_source_root = config.test_exec_root = f"{config.build}/test"
config.excludes = os.listdir(config.test_source_root)
config.environment.update(
    PATH="/usr/bin:/bin", R600_CLOVER_CACHE="off", R600_CLOVER_DEVICE="software",
    R600_CLOVER_CLANG=f"{config.build}/bin/clang")
