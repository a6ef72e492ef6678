"""Compiles the kernels of other programs, and holds them to all static rules.

Exits with 1 if a kernel breaks one, or the compiler crashes.
"""

import subprocess

from host.layout import Build
from suites.survey import survey


def validate(build: Build, arguments: list[str], binary: bytes) -> str:
    subprocess.run([build.tool("clover-objdump"), "--verify", "--strict", "-"],
                   input=binary, capture_output=True, check=True)
    return ""


if __name__ == "__main__":
    survey(__doc__, validate, suites=["clblast", "darktable", "hashcat", "piglit"],
           chips=["cypress", "cayman", "barts", "cedar"])
