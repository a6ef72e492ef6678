"""One overload of a built-in, and the checks that come of it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .checks import Check, Expected
from .scalars import Array, Scalar, combinations

NAMES = "xyz"
# The widths share their code from two lanes on.
WIDTHS = (1, 2)


@dataclass(frozen=True)
class Near:
    """A result whose error has an absolute bound, and whose zeros have any sign."""

    value: Any
    error: Any


@dataclass(frozen=True)
class Builtin:
    name: str
    result: Scalar
    parameters: Sequence[Scalar]
    # Takes Python's numbers. It gives None where OpenCL specifies no result.
    reference: Callable[..., Any]
    ulps: float = 0
    # If it is more than a call. Each # stands for the width of the vectors.
    statement: str = ""
    widths: Sequence[int] = WIDTHS

    def expect(self, columns: Sequence[Array]) -> Expected:
        results = list(map(self.reference, *(column.tolist() for column in columns)))
        is_specified = np.array([result is not None for result in results])
        if not self.result.is_float:
            return Expected(np.array([self.result.wrap(int(result or 0))
                                      for result in results], self.result.dtype),
                            is_specified)
        values = np.array([result.value if isinstance(result, Near) else result
                           for result in results], np.longdouble)
        errors = np.array([result.error if isinstance(result, Near) else 0
                           for result in results], np.longdouble)
        limits = self.result.limits
        _, exponents = np.frexp(np.clip(abs(values), limits.tiny, limits.max))
        ulp = np.ldexp(np.longdouble(limits.eps), exponents - 1)
        tolerance = errors + self.ulps * ulp * (values != 0)
        return Expected(values, is_specified,
                        np.where(np.isfinite(values), tolerance, 0))

    def call(self, width: int) -> str:
        arguments = ", ".join(NAMES[:len(self.parameters)])
        statement = self.statement or f"result = {self.name}({arguments});"
        return statement.replace("#", "" if width == 1 else str(width))

    def checks(self) -> Iterator[Check]:
        """First with variables alone, then with each argument constant in turn."""
        columns = combinations(of.edges for of in self.parameters)
        expected = self.expect(columns)
        variables = dict(zip(NAMES, zip(self.parameters, columns)))
        for width in self.widths:
            yield Check(self.call(width), variables, self.result, expected, width)
        for name, (of, column) in variables.items():
            bits = column.view(of.integer(signed=False).dtype)
            has_few_checks = len(variables) == 1 and of.is_float
            for constant in of.edges if has_few_checks else of.extremes:
                lanes = np.flatnonzero(bits == constant.view(bits.dtype))
                others = {other: (its_type, its_column[lanes])
                          for other, (its_type, its_column) in variables.items()
                          if other != name}
                for width in self.widths:
                    yield Check(f"const {of.vector(width)} {name} = "
                                f"{of.literal(constant)}; {self.call(width)}",
                                others, self.result, expected.take(lanes), width)
