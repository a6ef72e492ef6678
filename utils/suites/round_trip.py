"""Takes the kernels of other programs through -S and the assembler.

The result must be the bytes of a direct compile. Exits with 1 if one is not.
"""

import subprocess

from host.layout import Build
from suites.survey import survey


def round_trip(build: Build, arguments: list[str], binary: bytes) -> str:
    text = subprocess.check_output(build.clang("-S", *arguments),
                                   stderr=subprocess.PIPE)
    again = subprocess.check_output(build.clang("-w", "-o-", "-x", "assembler", "-"),
                                    input=text, stderr=subprocess.PIPE)
    return "" if again == binary else "the bytes differ"


if __name__ == "__main__":
    survey(__doc__, round_trip, suites=["piglit", "darktable"],
           chips=["cypress", "cayman"])
