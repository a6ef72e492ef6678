"""The timing model against what others measured on real cards."""

import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

from host.layout import Build

from .workloads import KERNELS

BYTES = {"int": 4, "int4": 16, "float": 4, "float2": 8, "float4": 16,
         "float8": 32, "float16": 64, "double": 8}


@dataclass
class Figure:
    """Its rates are in G/s, by chip. docs/timing.md has their sources."""
    kernel: str
    element: str
    rates: dict[str, float]

    def shape(self) -> tuple[int, int, int, int]:
        """The items, the group, the elements read, and what an item counts."""
        size = BYTES[self.element]
        if self.kernel == "chain":
            return 1 << 17, 256, 256, 1024 * (4 if self.element[-1] == "4" else 1)
        if self.kernel == "sum":
            return (1 << 22) // size, 256, (1 << 26) // size, 16 * size
        return 1 << 20, 64, (1 << 20) + 1, 2 * size


def clpeak(kernel: str, element: str, *rates: float) -> Figure:
    return Figure(kernel, element, dict(zip(("cypress", "cayman", "palm"), rates)))


FIGURES = [
    clpeak("chain", "float", 542, 674, 15.74),
    clpeak("chain", "float4", 2139, 2601, 62.36),
    clpeak("chain", "double", 541, 671),
    clpeak("chain", "int", 270, 337, 7.87),
    clpeak("chain", "int4", 540, 538, 15.71),
    clpeak("sum", "float", 128, 155, 6.92),
    clpeak("sum", "float2", 126, 141, 7.16),
    clpeak("sum", "float4", 94, 82, 7.03),
    clpeak("sum", "float8", 65, 71, 3.62),
    clpeak("sum", "float16", 34, 39, 1.91),
    *(Figure(kernel, element, {"cypress": rate}) for kernel, element, rate in [
        ("copy", "float", 96), ("copy", "float4", 127),
        ("copy_rotated", "float", 93), ("copy_interleaved", "float", 90),
        ("copy_unaligned", "float", 92), ("copy_columns", "float", 0.3),
        ("copy_columns", "float4", 7), ("copy_completely", "int", 18)])]


def estimate_rate(build: Build, figure: Figure, chip: str) -> float:
    items, group, elements, counted = figure.shape()
    with tempfile.TemporaryDirectory() as folder:
        counters = Path(folder, "counters")
        subprocess.run(
            [build.tool("clover-run"), str(KERNELS / "published.cl"), figure.kernel,
             f"--options=-DT={figure.element} -cl-mad-enable", f"--global={items}",
             f"--local={group}", "--save=out=/dev/null", "--save=in=/dev/null",
             f"zeros:{items + 1}", f"zeros:{elements}"], check=True,
            env=build.environment(chip, R600_CLOVER_COUNTERS=str(counters)))
        nanoseconds, = re.findall(r"estimated_ns (\d+)", counters.read_text())
    return items * counted / int(nanoseconds)


def against_published(build: Build) -> None:
    """estimated rates beside published ones, in G/s"""
    errors = []
    for figure in FIGURES:
        for chip, published in figure.rates.items():
            rate = estimate_rate(build, figure, chip)
            errors.append(rate / published - 1)
            print(f"{figure.kernel:17}{figure.element:8}{chip:8}{rate:8.1f}"
                  f"{published:8g}{errors[-1]:+8.0%}", flush=True)
    print(f"{sum(abs(error) <= 0.25 for error in errors)} of {len(errors)} are "
          "within 25%")
