"""Our compiler against any other build of itself."""

import subprocess
import time
from statistics import geometric_mean, median

from host.layout import Build
from suites.real_kernels import darktable, hashcat

from .compiler import EXAMPLE


def seconds(build: Build, *arguments: str) -> float:
    start = time.perf_counter()
    subprocess.check_output(build.clang("-w", "-o-", *arguments))
    return time.perf_counter() - start


def small_kernel(ours: Build, theirs: Build) -> None:
    """compiling a small kernel, as a share of the other's time"""
    source = str(EXAMPLE / "saxpy.cl")
    new, old = zip(*((seconds(ours, source), seconds(theirs, source))
                     for _ in range(150)))
    print(f"{min(new) / min(old):.2f} by the least, and "
          f"{median(new) / median(old):.2f} by the median")


def real_files(ours: Build, theirs: Build) -> None:
    """compiling darktable's and hashcat's files, each once by each in turn"""
    times = {suite.__name__.split(".")[-1]: [
        (seconds(ours, *source.arguments()), seconds(theirs, *source.arguments()))
        for source in suite.sources()] for suite in (darktable, hashcat)}
    times["both"] = times["darktable"] + times["hashcat"]
    for name, pairs in times.items():
        new, old = zip(*pairs)
        print(f"{name}: {len(pairs)} files in {sum(new):.1f} s, "
              f"{sum(new) / sum(old):.2f} of the other's time; by geometric mean "
              f"{geometric_mean(new) / geometric_mean(old):.2f}; the slowest "
              f"takes {max(new):.1f} s")
