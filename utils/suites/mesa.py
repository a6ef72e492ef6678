"""Runs the shaders of test/Mesa on the card, compiled by another Mesa.

That Mesa is unpacked from a Debian suite into the cache; nothing is installed.
Exits with 1 if any run fails.
"""

import argparse
import collections
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from host.layout import PROJECT, add_build_option
from llvm_tree import debian
from llvm_tree.common import cache_dir


def unpack(suite: str) -> Path:
    root = cache_dir() / "mesa" / suite
    if not root.exists():
        suites = list(dict.fromkeys([suite.removesuffix("-backports"), suite]))
        with debian.archive("deb", suites, root.parent) as archive:
            archive.unpack(["-t", suite, "libegl1", "libegl-mesa0",
                            "libgl1-mesa-dri", "libgles2"], root)
    return root


def loader(root: Path, preload_folder: Path) -> str:
    """That Mesa needs its own C library."""
    program, = root.glob("usr/lib/*/ld-linux*.so.*")
    libraries = program.parent
    return shlex.join([
        "env", f"LIBGL_DRIVERS_PATH={libraries}/dri",
        f"GBM_BACKENDS_PATH={libraries}/gbm", str(program), "--library-path",
        f"{libraries}:{preload_folder}"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    parser.add_argument("suite", nargs="?", metavar="SUITE",
                        help="such as trixie or trixie-backports; by default, "
                             "the Mesa that is installed")
    arguments = parser.parse_args()
    build = arguments.build.root
    environment = os.environ | {"PATH": f"{build}/bin:{os.environ['PATH']}",
                                "GLSL_ANY_CODE": "1"}
    if arguments.suite:
        environment["GLSL_LOADER"] = loader(unpack(arguments.suite),
                                            build / "lib/vgpu")

    versions: set[str] = set()
    counts: collections.Counter[str] = collections.Counter()
    for test in sorted(PROJECT.glob("test/Mesa/*.comp")):
        text = test.read_text()
        # A test that cannot run says which fault of Mesa's stops it.
        known = [*re.findall(r"CHECK: (.*)", text), "GPR limit exceeded"]
        for chip in " ".join(re.findall(r"%glsl %s ([a-z ]+)", text)).split():
            done = subprocess.run(
                [sys.executable, PROJECT / "test/utils/glsl.py", test, chip],
                env=environment, capture_output=True, text=True)
            versions.update(re.findall(r"Mesa \S+", done.stdout))
            if done.returncode == 0:
                counts["right"] += 1
                continue
            counts["known" if any(fault in done.stderr for fault in known)
                   else "wrong"] += 1
            reason = re.findall(r"^(?:clover-vgpu|EE|\w*Error).*", done.stderr,
                                re.M)
            print(f"{test.name}, {chip}: {[*reason, done.stderr][0]}", flush=True)
    print(f"{', '.join(versions)}: {counts['right']} runs are right, "
          f"{counts['known']} stop at a fault of Mesa's, {counts['wrong']} fail")
    sys.exit(counts["wrong"] > 0 or counts["right"] == 0)


if __name__ == "__main__":
    main()
