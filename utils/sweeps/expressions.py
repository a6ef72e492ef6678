"""Enumerates the small expressions of a type.

A compiler's folds look for an operand that comes twice, or for a constant and its
negation. So each family takes its operands from a few that are related.
"""

import math
import random
from collections.abc import Iterator
from itertools import permutations, product

from .operators import (ARITHMETIC, BITWISE, COMPARISONS, CONVERSIONS, SHIFTS,
                        Expression)
from .scalars import Scalar

RANDOM_TREES = 1000
X, Y = Expression("x"), Expression("y")


def apply(head: str, *operands: Expression) -> Expression:
    return Expression(head, operands)


class Families:
    def __init__(self, of: Scalar) -> None:
        self.of = of
        casts = [cast for cast, to in CONVERSIONS.items() if to is not of]
        if of.is_float:
            self.extrema = ["fmin", "fmax"]
            self.unary = ["-", "fabs", "floor", *casts]
            self.operators = [*ARITHMETIC, "/", *self.extrema]
            typical = [0, 1, 3, math.inf]
        else:
            self.extrema = ["min", "max"]
            self.unary = ["-", "~", "!", "abs", *casts]
            self.operators = [*ARITHMETIC, "/", "%", *BITWISE, *SHIFTS, *self.extrema]
            typical = [0, 1, 7, 1 << of.bits - 1]
        self.binary = [*self.operators, *COMPARISONS]
        self.typical = [self.constant(value) for value in typical]
        self.zero, self.one = self.typical[:2]

    def constant(self, value: float) -> Expression:
        return Expression(str(float(value) if self.of.is_float
                              else self.of.wrap(int(value))))

    def negate(self, operand: Expression) -> Expression:
        if operand.is_constant:
            return self.constant(-operand.value(self.of))
        return apply("-", operand)

    def single_operators(self) -> Iterator[Expression]:
        edges = [self.constant(value) for value in self.of.edges.tolist()]
        for head, other in product(self.binary, [X, Y, self.negate(X), *edges]):
            yield apply(head, X, other)
            if head in ("-", "/", "%", *SHIFTS):
                yield apply(head, other, X)

    def operator_pairs(self) -> Iterator[Expression]:
        _, one, odd, top = self.typical
        operands = [(Y, X), (Y, self.zero), (odd, odd), (odd, self.negate(odd)),
                    (one, top)]
        for inner, outer, (first, second) in product(self.binary, self.binary,
                                                     operands):
            yield apply(outer, apply(inner, X, first), second)
            if outer in ("-", "/", "%", *SHIFTS):
                yield apply(outer, second, apply(inner, X, first))

    def unary_operators(self) -> Iterator[Expression]:
        for outer, inner in product(self.unary, repeat=2):
            yield apply(outer, apply(inner, X))
        for unary, binary in product(self.unary, self.binary):
            yield apply(unary, apply(binary, X, Y))
            yield apply(unary, apply("-", apply(binary, X, Y)))
            yield apply(binary, apply(unary, X), X)
            yield apply(binary, apply(unary, X), self.typical[2])

    def selects(self) -> Iterator[Expression]:
        # With zero and one, these are what the chip's comparisons give.
        false_or_true = self.negate(self.zero if self.of.is_float else self.one)
        for head, bound in product(COMPARISONS, [Y, *self.typical]):
            arms = dict.fromkeys([X, self.negate(X), bound, self.negate(bound),
                                  self.zero, self.one, false_or_true])
            for first, second in permutations(arms, 2):
                yield apply("?", apply(head, X, bound), first, second)

    def bounds(self, operand: Expression, bound: Expression) -> Iterator[Expression]:
        """Yields the ways to write a minimum or a maximum."""
        for head in ("<", "<=", ">", ">="):
            yield apply("?", apply(head, operand, bound), operand, bound)
            yield apply("?", apply(head, operand, bound), bound, operand)
        for head in self.extrema:
            yield apply(head, operand, bound)

    def around_bounds(self) -> Iterator[Expression]:
        for head, bound in product(self.unary, [Y, self.zero, self.one]):
            yield from self.bounds(apply(head, X), bound)
            for bounded in self.bounds(X, bound):
                yield apply(head, bounded)

    def clamps(self) -> Iterator[Expression]:
        limits = [self.zero, self.one if self.of.is_float else self.typical[2]]
        for first, second in product([*limits, Y], repeat=2):
            for once in self.bounds(X, first):
                yield from self.bounds(once, second)
        # Between integers, the ways to write a third bound are all the same.
        for first, second in permutations(limits * self.of.is_float, 2):
            for once in self.bounds(X, first):
                for twice, third in product(self.bounds(once, second), limits):
                    yield from self.bounds(twice, third)

    def tested_results(self) -> Iterator[Expression]:
        """As in a sum that saturates."""
        for operator, head, bound in product(self.operators, COMPARISONS,
                                             [X, self.zero]):
            result = apply(operator, X, Y)
            for other in (bound, self.negate(result), self.negate(self.one)):
                yield apply("?", apply(head, result, bound), other, result)

    def conditions(self) -> Iterator[Expression]:
        bounds = [(Y, Y), (X, Y), (self.zero, self.one), (self.zero, Y)]
        for first, logic, second, (a, b) in product(COMPARISONS, ("&&", "||"),
                                                    COMPARISONS, bounds):
            yield apply(logic, apply(first, X, a), apply(second, X, b))

    def random_trees(self) -> Iterator[Expression]:
        generator = random.Random(self.of.name)

        def tree(depth: int, leaves: list[Expression]) -> Expression:
            if depth == 0 or (depth < 3 and generator.random() < 0.3):
                return generator.choice(leaves)
            a, b, c, d = (tree(depth - 1, leaves) for _ in range(4))
            test = apply(generator.choice(list(COMPARISONS)), a, b)
            return generator.choice([
                apply(generator.choice(self.unary), a),
                apply(generator.choice(self.binary), a, b),
                apply(generator.choice(self.binary), a, b),
                apply("?", test, *generator.sample([a, b, c, d], 2))])

        for _ in range(RANDOM_TREES):
            edge = self.constant(generator.choice(self.of.edges.tolist()))
            yield tree(3, [X, X, Y, self.negate(X), edge, self.negate(edge),
                           generator.choice(self.typical)])


def all_expressions(of: Scalar) -> list[Expression]:
    families = Families(of)
    return list(dict.fromkeys([
        *families.single_operators(), *families.operator_pairs(),
        *families.unary_operators(), *families.selects(),
        *families.around_bounds(), *families.clamps(), *families.tested_results(),
        *families.conditions(), *families.random_trees()]))
