"""What machine code costs, by the timing model: ours against another compiler's."""

import json
import re
import struct
import subprocess
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from host.layout import Build
from host.opencl import Buffer
from host.remote import call_in, run_launches

from . import outside
from .card import POCL, table
from .compiler import MESA, output, stock
from .outside import Kernel
from .workloads import KERNELS, WORKLOADS, agree, setup

CHIPS = "cypress", "cayman"


class Cost(NamedTuple):
    bundles: int
    nanoseconds: int
    gprs: int

    def against(self, other: "Cost") -> list[float]:
        return [self.nanoseconds / other.nanoseconds, self.bundles / other.bundles,
                self.gprs, other.gprs]


def own_kernels() -> list[Kernel]:
    return [Kernel("k", (KERNELS / f"{name}.cl").read_bytes, *setup(name, False),
                   variant=name) for name in WORKLOADS]


def isolate(text: str, name: str) -> str:
    """Drops the other kernels, any of which might stop a compiler."""
    for found in reversed(list(re.finditer(
            r"\b(__)?kernel\b[^{;]*?\bvoid\s[^{;]*?(\w+)\s*\((?!\()[^{;]*\{", text))):
        if re.search(rf"\b{name}\s*\(", found[0]):
            continue
        depth = 1
        for brace in re.compile("[{}]").finditer(text, found.end()):
            depth += 1 if brace[0] == "{" else -1
            if depth == 0:
                text = text[:found.start()] + text[brace.end():]
                break
    return text


def with_code(binary: bytes, elf: bytes) -> bytes:
    """Puts another ELF into a container that has one kernel."""
    sizes = struct.pack("3I", len(elf), len(elf) + 4, len(elf))
    return binary[:binary.index(b"\x7fELF") - 12] + sizes + elf + bytes(8)


class Subject:
    """A kernel in a file of its own, and the results that PoCL gets."""

    def __init__(self, build: Build, kernel: Kernel, folder: Path) -> None:
        self.build, self.kernel, self.folder = build, kernel, folder
        self.path = str(folder / "k.cl")
        text = isolate(subprocess.check_output(
            build.clang("-w", "-E", "-P", "-cl-no-stdinc", "-xcl", "-",
                        *kernel.options),
            input=kernel.source()).decode(), kernel.name)
        Path(self.path).write_text(text)
        self.wanted: dict[int, Buffer] = call_in(
            POCL, run_launches, text.encode(), "-w", [kernel.launch()])[0]

    def compile(self, build: Build, chip: str) -> bytes:
        return output(build.clang(f"-mcpu={chip}", "-w", "-o-", self.path))

    def cost(self, binary: bytes, chip: str, under_mesa: bool = False) -> Cost | None:
        """Returns None if the result is wrong."""
        counters, path = self.folder / "counters", self.folder / "binary"
        counters.unlink(missing_ok=True)
        found, = call_in(
            (MESA if under_mesa else self.build.environment(chip))
            | {"R600_CLOVER_COUNTERS": str(counters), "R600_CLOVER_TIMEOUT": "20"},
            run_launches, binary, "", [self.kernel.launch()], quiet=True,
            prefix=[self.build.tool("clover-vgpu"), f"--chip={chip}"] * under_mesa)
        if not all(agree(found[n], wanted) for n, wanted in self.wanted.items()):
            return None
        path.write_bytes(binary)
        report, = json.loads(output([self.build.tool("clover-objdump"), "--json",
                                     str(path)]))
        _, bundles, _, nanoseconds, *_ = counters.read_text().split()
        return Cost(int(bundles), int(nanoseconds), report["kernels"][0]["gprs"])

    def cost_of(self, build: Build, chip: str) -> Cost | None:
        try:
            return self.cost(self.compile(build, chip), chip)
        except subprocess.SubprocessError:
            return None

    def cost_of_stock(self, chip: str) -> Cost | None:
        ours = self.compile(self.build, chip)
        try:
            elf = output(stock(self.path, chip=chip))
            # Its own driver gives it the cache, which ours could not.
            return self.cost(with_code(ours, elf), chip, under_mesa=True)
        except subprocess.SubprocessError:
            return None


def compare(build: Build, peer: Callable[[Subject, str], Cost | None]) -> None:
    def measure(kernel: Kernel) -> list[tuple[Cost, Cost | None]]:
        with tempfile.TemporaryDirectory() as folder:
            subject = Subject(build, kernel, Path(folder))
            costs = []
            for chip in CHIPS:
                if not (ours := subject.cost(subject.compile(build, chip), chip)):
                    raise SystemExit(f"{kernel.label()} is wrong on {chip}")
                costs.append((ours, peer(subject, chip)))
            return costs

    for whose, kernels in ("our", own_kernels()), ("others'", outside.kernels()):
        with ThreadPoolExecutor(2) as pool:
            costs = list(pool.map(measure, kernels))
        for chip, pairs in zip(CHIPS, zip(*costs)):
            print(f"-- {whose} kernels on {chip}")
            table("    estimate     bundles        GPRs  other GPRs",
                  {kernel.label(): ours.against(theirs)
                   for kernel, (ours, theirs) in zip(kernels, pairs) if theirs})
            for kernel, (ours, theirs) in zip(kernels, pairs):
                if not theirs:
                    print(f"{kernel.label()}: the other compiler fails")
                if kernel.operations:
                    print(f"{kernel.label()}: an estimated "
                          f"{kernel.operations / ours.nanoseconds:.0f} GFLOPS")


def against_stock(build: Build) -> None:
    """estimated time and executed bundles as shares of stock's, where it is right"""
    compare(build, Subject.cost_of_stock)


def against_build(ours: Build, theirs: Build) -> None:
    """estimated time and executed bundles as shares of the other's, and GPRs"""
    compare(ours, lambda subject, chip: subject.cost_of(theirs, chip))
