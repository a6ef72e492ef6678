"""What it costs that a whole quotient of floats is exact."""

import tempfile
from pathlib import Path

from host.layout import Build

from .card import table
from .code import CHIPS, Cost, Subject
from .outside import AREA, Kernel
from .workloads import KERNELS, reals


def measure(build: Build, name: str, division: str, chip: str) -> Cost:
    kernel = Kernel(name, (KERNELS / "division.cl").read_bytes,
                    [reals(AREA), reals(AREA)], [AREA], [256], [f"-DDIVIDE={division}"])
    with tempfile.TemporaryDirectory() as folder:
        cost = Subject(build, kernel, Path(folder)).cost_of(build, chip)
    if not cost:
        raise SystemExit(f"{name} is wrong with {division} on {chip}")
    return cost


def exact_quotients(build: Build) -> None:
    """estimated time of `/`, as a multiple of that of shorter divisions"""
    for chip in CHIPS:
        rows = {}
        for name in "stream", "series", "chain":
            exact, *others = (measure(build, name, division, chip) for division
                              in ("exact", "uncorrected", "native_divide"))
            rows[name] = [exact.nanoseconds / other.nanoseconds for other in others]
        print(f"-- on {chip}")
        table(" uncorrected      native", rows)
