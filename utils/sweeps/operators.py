"""Expressions over two variables of one type, and what C says that they give."""

import operator
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np

from .checks import Check, Expected
from .scalars import FLOAT, INT, SCALARS, Array, Scalar, combinations

Function = Callable[..., Array]

COMPARISONS: dict[str, Function] = {
    "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge,
    "==": operator.eq, "!=": operator.ne}
ARITHMETIC: dict[str, Function] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul}
BITWISE: dict[str, Function] = {
    "&": operator.and_, "|": operator.or_, "^": operator.xor}
SHIFTS: dict[str, Function] = {"<<": operator.lshift, ">>": operator.rshift}
EXTREMA: dict[str, Function] = {
    "min": np.minimum, "max": np.maximum, "fmin": np.fmin, "fmax": np.fmax}
# A conversion goes to another type and back.
CONVERSIONS = {f"({of})": of for of in SCALARS}
# A float quotient is exact if it is a whole number below this.
EXACT_QUOTIENTS = 1e6


@dataclass(frozen=True)
class Expression:
    # An operator, a function or a variable; or a constant, as Python prints it.
    head: str
    operands: tuple["Expression", ...] = ()

    @property
    def is_constant(self) -> bool:
        return not self.operands and self.head not in ("x", "y")

    def value(self, of: Scalar) -> float:
        return float(self.head) if of.is_float else of.wrap(int(self.head))

    def text(self, of: Scalar) -> str:
        if not self.operands:
            return of.literal(self.value(of)) if self.is_constant else self.head
        operands = [operand.text(of) for operand in self.operands]
        if self.head == "?":
            if of.is_float:
                # Only an integer can be a condition.
                operands[0] = operands[0].removeprefix(f"({of})")
            inner = "{} ? {} : {}".format(*operands)
        elif self.head.isalpha():
            inner = f"{self.head}({', '.join(operands)})"
        elif len(operands) == 1:
            inner = self.head + operands[0]
        else:
            inner = f" {self.head} ".join(operands)
        keeps_type = self.head in ("?", *ARITHMETIC) and of.bits >= INT.bits
        return f"({inner})" if keeps_type else f"({of})({inner})"


@cache
def variables(of: Scalar) -> dict[str, tuple[Scalar, Array]]:
    x, y = combinations([of.edges, of.edges])
    return {"x": (of, x), "y": (of, y)}


def convert(values: Array, to: Scalar) -> Expected:
    converted = values.astype(to.dtype)
    if to.is_float:
        return Expected(converted, is_never_flushed(converted, values))
    if values.dtype.kind != "f":
        return everywhere(converted)
    whole = np.trunc(values.astype(np.longdouble))
    return Expected(converted, is_in_range(whole, to))


def everywhere(values: Array) -> Expected:
    return Expected(values, np.ones(len(values), bool))


def is_in_range(exact: Array, of: Scalar) -> Array:
    least, greatest = np.array([of.least, of.greatest], of.dtype).astype(exact.dtype)
    return np.asarray((exact >= least) & (exact <= greatest))


def is_never_flushed(rounded: Array, exact: Array) -> Array:
    if rounded.dtype != FLOAT.dtype or exact.dtype.kind != "f":
        return np.ones(len(rounded), bool)
    return np.asarray((rounded == 0) | ~(abs(exact) < FLOAT.limits.tiny))


def apply_to_floats(head: str, a: Array, b: Array) -> Expected:
    if head in EXTREMA:
        are_opposite_zeros = (a == b) & (np.signbit(a) != np.signbit(b))
        return Expected(EXTREMA[head](a, b), ~are_opposite_zeros)
    function = ARITHMETIC.get(head, operator.truediv)
    rounded = function(a, b)
    if a.dtype != FLOAT.dtype:
        return everywhere(rounded)
    exact = function(a.astype(float), b.astype(float))
    if head == "/":
        is_whole = (exact == np.rint(exact)) & (abs(exact) < EXACT_QUOTIENTS)
        return Expected(rounded, is_whole | ~np.isfinite(exact))
    return Expected(rounded, is_never_flushed(rounded, exact))


def apply_to_integers(head: str, a: Array, b: Array, promoted: Scalar) -> Expected:
    a, b = a.astype(promoted.dtype), b.astype(promoted.dtype)
    if head in SHIFTS:
        count = b & promoted.dtype.type(promoted.bits - 1)
        return everywhere(SHIFTS[head](a, count))
    if head in ("/", "%"):
        overflows = (a == promoted.least) & (b == -1)
        is_specified = (b != 0) & ~overflows
        divisor = np.where(is_specified, b, np.ones_like(b))
        rest = np.fmod(a, divisor)
        return Expected(rest if head == "%" else (a - rest) // divisor, is_specified)
    wrapped = (ARITHMETIC | BITWISE | EXTREMA)[head](a, b)
    if head not in ARITHMETIC or not promoted.is_signed:
        return everywhere(wrapped)
    exact = ARITHMETIC[head](a.astype(np.longdouble), b.astype(np.longdouble))
    return Expected(wrapped, is_in_range(exact, promoted))


def apply_to_two(head: str, a: Array, b: Array, of: Scalar) -> Expected:
    if head in COMPARISONS:
        return everywhere(COMPARISONS[head](a, b))
    if head in ("&&", "||"):
        return everywhere(BITWISE[head[0]](a != 0, b != 0))
    if of.is_float:
        return apply_to_floats(head, a, b)
    return apply_to_integers(head, a, b, INT if of.bits < INT.bits else of)


def apply_to_one(head: str, a: Array, of: Scalar) -> Expected:
    if head in CONVERSIONS:
        there = convert(a, CONVERSIONS[head])
        back = convert(there.values, of)
        return Expected(back.values, there.is_specified & back.is_specified)
    if head == "-" and not of.is_float:
        return apply_to_two(head, np.zeros_like(a), a, of)
    functions: dict[str, Function] = {
        "-": np.negative, "~": np.invert, "!": np.logical_not, "abs": np.abs,
        "fabs": np.abs, "floor": np.floor}
    return everywhere(functions[head](a))


def evaluate(expression: Expression, of: Scalar) -> Expected:
    if expression.is_constant:
        return everywhere(np.full(len(of.edges) ** 2, expression.value(of), of.dtype))
    if not expression.operands:
        return everywhere(variables(of)[expression.head][1])
    operands = [evaluate(operand, of) for operand in expression.operands]
    if expression.head == "?":
        condition, first, second = operands
        holds = condition.values != 0
        return Expected(
            np.where(holds, first.values, second.values),
            condition.is_specified
            & np.where(holds, first.is_specified, second.is_specified))
    first, last = operands[0], operands[-1]
    if len(operands) == 1:
        result = apply_to_one(expression.head, first.values, of)
    else:
        result = apply_to_two(expression.head, first.values, last.values, of)
    return Expected(result.values.astype(of.dtype),
                    result.is_specified & first.is_specified & last.is_specified)


def make_check(expression: Expression, of: Scalar) -> Check:
    return Check(f"result = {expression.text(of)};", variables(of), of,
                 evaluate(expression, of))
