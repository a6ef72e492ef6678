"""A check is a statement, its inputs and the results that it may give."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from .scalars import FLOAT, Array, Scalar

MAX_CHECKS_PER_KERNEL = 64
MAX_RESULTS_PER_KERNEL = 1 << 20
# Each column has whole vectors, and starts at an aligned address.
LANE_MULTIPLE = 16


@dataclass
class Expected:
    """Has an element for each lane."""

    values: Array
    is_specified: Array
    # Without it, a floating result must be exact, and a zero have its sign.
    tolerance: Array | None = None

    def take(self, lanes: Array) -> "Expected":
        return Expected(self.values[lanes], self.is_specified[lanes],
                        None if self.tolerance is None else self.tolerance[lanes])

    def accepts(self, found: Array) -> Array:
        wanted = self.values
        if found.dtype.kind != "f":
            return np.asarray((found == wanted) | ~self.is_specified)
        right = (found == wanted) & (np.signbit(found) == np.signbit(wanted))
        right |= np.isnan(found) & np.isnan(wanted)
        if found.dtype == FLOAT.dtype:
            least = abs(wanted) - (0 if self.tolerance is None else self.tolerance)
            may_be_flushed = (wanted != 0) & (least < FLOAT.limits.tiny)
            right |= may_be_flushed & (found == 0)
        if self.tolerance is not None:
            # A result that overflows is one step beyond the greatest number.
            beyond = np.ldexp(np.longdouble(1), np.finfo(found.dtype).maxexp)
            error = abs(np.clip(found.astype(np.longdouble), -beyond, beyond)
                        - np.clip(wanted, -beyond, beyond))
            right |= (self.tolerance > 0) & (error <= self.tolerance)
        return np.asarray(right | ~self.is_specified)


@dataclass
class Check:
    # It reads the variables, and sets `result`.
    statement: str
    variables: dict[str, tuple[Scalar, Array]]
    result: Scalar
    expected: Expected
    # Above one, the variables and the result are vectors of so many lanes.
    width: int = 1

    @property
    def lanes(self) -> int:
        return len(self.expected.values)

    @property
    def types(self) -> str:
        return " ".join(of.vector(self.width) for of in (
            self.result, *(of for of, _ in self.variables.values())))

    def judge(self, found: Array) -> str:
        """Describes the first wrong result, if there is one."""
        wrong = np.flatnonzero(~self.expected.accepts(found))
        if not wrong.size:
            return ""
        lane = wrong[0]
        inputs = "".join(f", {name} = {column[lane]!s}"
                         for name, (_, column) in self.variables.items())
        return (f"got {found[lane]!s}, not {self.expected.values[lane]!s}{inputs}"
                f" ({wrong.size} of {self.lanes} are wrong)")

    def __str__(self) -> str:
        return f"{self.statement} [{self.types}]"


class Kernel:
    """Runs several checks, each of which has a column of the buffer `out`.

    That may alias the buffer `in`, so each check loads its variables anew, and
    the optimizer cannot share an operation between two of them.
    """

    def __init__(self, checks: Sequence[Check]) -> None:
        self.checks = checks
        self.width = checks[0].width
        most = max(check.lanes for check in checks)
        self.lanes = most + -most % LANE_MULTIPLE
        self.items = self.lanes // self.width
        self.input = bytearray(LANE_MULTIPLE)
        self.input_offsets: dict[int, int] = {}
        self.output_offsets: list[int] = []
        self.output_bytes = 0
        blocks = "".join(self.write_block(check) for check in checks)
        self.source = ("#pragma OPENCL FP_CONTRACT OFF\n"
                       "kernel void sweep(global char *out, global char *in) {\n"
                       f"  size_t item = get_global_id(0);\n{blocks}}}\n")

    def place_input(self, column: Array) -> int:
        if id(column) not in self.input_offsets:
            self.input_offsets[id(column)] = len(self.input)
            self.input += np.resize(column, self.lanes).tobytes()
        return self.input_offsets[id(column)]

    def write_block(self, check: Check) -> str:
        def element(of: Scalar, buffer: str, offset: int) -> str:
            return f"((global {of.vector(self.width)} *)({buffer} + {offset}))[item]"

        lines = [f"{of.vector(self.width)} {name} = "
                 f"{element(of, 'in', self.place_input(column))};"
                 for name, (of, column) in check.variables.items()]
        lines += [f"{check.result.vector(self.width)} result;", check.statement,
                  f"{element(check.result, 'out', self.output_bytes)} = result;"]
        self.output_offsets.append(self.output_bytes)
        self.output_bytes += self.lanes * check.result.dtype.itemsize
        return f"  {{ {' '.join(lines)} }}\n"

    def judge(self, output: bytes) -> Iterator[str]:
        for check, offset in zip(self.checks, self.output_offsets):
            found = np.frombuffer(output, check.result.dtype, check.lanes, offset)
            if fault := check.judge(found):
                yield f"{check}: {fault}"


def gather(checks: Iterable[Check]) -> Iterator[list[Check]]:
    """Yields the checks of one kernel after another."""
    group: list[Check] = []
    lanes = 0
    for check in checks:
        lanes = max(lanes, check.lanes)
        if group and (len(group) == MAX_CHECKS_PER_KERNEL
                      or len(group) * lanes > MAX_RESULTS_PER_KERNEL
                      or check.width != group[0].width):
            yield group
            group, lanes = [], check.lanes
        group.append(check)
    if group:
        yield group
