"""Runs a command, and gives its command streams to Linux's own evergreen_cs.c.

That is compiled from Debian's linux-source. Exits with 1 if it refuses a stream,
if there is none, or if the command fails.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from host.corpus import unpacked
from llvm_tree.common import cache_dir, run

HOST = Path(__file__).resolve().parent
DRIVER = "drivers/gpu/drm/radeon"
# What evergreen_cs.c calls in the driver's other files.
BORROWED = {
    "evergreen.c": r"^void evergreen_tiling_fields\(.*?^\}",
    "r600_cs.c": r"^struct gpu_formats \{.*?^int r600_fmt_get_nblocksy.*?^\}"
                 r"|^#define FMT_8_BIT.*?\n\n|^unsigned r600_mip_minify.*?^\}",
    "radeon_cs.c": r"^(?:int|bool) radeon_cs_packet_(?:parse|next_\w+)\(.*?^\}"}


def driver_source() -> Path:
    package = re.findall(r"Depends: (linux-source-\S+)",
                         run("apt-cache", "depends", "linux-source"))[0]
    folder: Path = cache_dir() / package
    if not folder.exists():
        tarball, = unpacked(package).glob(f"usr/src/{package}.tar.*")
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            run("tar", "-xf", tarball, "-C", scratch, f"{package}/{DRIVER}")
            Path(scratch, package, DRIVER).rename(folder)
    return folder


def build_checker(folder: Path) -> Path:
    source = driver_source()
    run("cc", source / "mkregtable.c", "-o", folder / "mkregtable")
    for family in "evergreen", "cayman":
        (folder / f"{family}_reg_safe.h").write_text(
            run(folder / "mkregtable", source / "reg_srcs" / family))
    # Away from its folder, it finds our headers before Linux's.
    (folder / "evergreen_cs.c").write_text((source / "evergreen_cs.c").read_text())
    for header in "radeon_asic.h", "r600.h":
        (folder / header).touch()
    (folder / "borrowed.c").write_text(
        '#include "radeon.h"\n#include "r600d.h"\n#include "evergreend.h"\n'
        + "\n".join(
            piece for name, pattern in BORROWED.items()
            for piece in re.findall(pattern, (source / name).read_text(),
                                    re.M | re.S)))
    run("cc", "-O1", "-w", "-I", HOST, "-I", source, "-I", "/usr/include/libdrm",
        folder / "evergreen_cs.c", folder / "borrowed.c", HOST / "main.c",
        "-o", folder / "checker")
    return folder / "checker"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command", nargs=argparse.REMAINDER)
    command = parser.parse_args().command
    if not command:
        parser.error("which command?")
    with tempfile.TemporaryDirectory() as scratch:
        checker = build_checker(Path(scratch))
        status = subprocess.call(
            command, env=os.environ | {"R600_CLOVER_STREAMS": f"{scratch}/streams"})
        streams = {line for path in Path(scratch).glob("streams.*")
                   for line in path.read_text().splitlines(keepends=True)}
        verdict = subprocess.run([checker], input="".join(sorted(streams)),
                                 text=True)
    sys.exit(bool(status or verdict.returncode))


if __name__ == "__main__":
    main()
