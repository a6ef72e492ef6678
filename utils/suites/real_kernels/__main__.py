"""Compiles, verifies and runs the kernels of Debian's darktable and hashcat.

Exits with 1 if any fails.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from host.corpus import Source
from host.layout import add_build_option
from suites.real_kernels import darktable, hashcat


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    parser.add_argument("--chip", default="cypress")
    parser.add_argument("--flag", action="append", default=[],
                        help="pass this to our clang too")
    parser.add_argument("pattern", nargs="?", default="",
                        help="take the files whose paths match")
    arguments = parser.parse_args()
    os.environ["R600_CLOVER_VERIFY"] = "1"
    build, chip = arguments.build, arguments.chip

    def check(source: Source) -> bool:
        suite = darktable if "darktable" in source.path.parts else hashcat
        try:
            start = time.monotonic()
            binary = subprocess.check_output(build.clang(
                f"-mcpu={chip}", "-w", "-o-", *arguments.flag,
                *source.arguments()))
            seconds = time.monotonic() - start
            subprocess.run([build.tool("clover-objdump"), "--verify", "--strict", "-"],
                           input=binary, check=True)
            results = suite.run(source, binary, build.environment(chip))
        except subprocess.CalledProcessError as error:
            print(f"{source.path.name}: {error}", flush=True)
            return False
        print(f"{source.path.name}: {seconds:.1f} s", *(
            f"{name} {'is right' if right else 'is WRONG'}"
            for name, right in results.items()), sep=", ", flush=True)
        return all(results.values())

    sources = [source for source in darktable.sources() + hashcat.sources()
               if re.search(arguments.pattern, str(source.path))]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        passed = sum(pool.map(check, sources))
    print(f"{passed} files passed, {len(sources) - passed} failed")
    sys.exit(passed == 0 or passed != len(sources))


if __name__ == "__main__":
    main()
