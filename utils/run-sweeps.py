#!/usr/bin/python3
"""Runs small expressions or the built-ins on edge values, against the host.

  expressions  operators, comparisons and selects, up to three deep
  builtins     each built-in, also with each argument constant in turn
  sanitized    the same built-ins, compiled for the host with UBSan

Exits with 1 after a wrong result or a crash.
"""

import argparse
import os
import random
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from multiprocessing import get_context

import numpy as np
from host.layout import add_build_option
from sweeps.checks import Check, gather
from sweeps.exact_builtins import exact_builtins
from sweeps.expressions import all_expressions
from sweeps.float_builtins import float_builtins
from sweeps.operators import Expression, make_check
from sweeps.runners import Card, Runner, SanitizedHost
from sweeps.scalars import SCALARS, Scalar

# An expression or an overload, which makes its checks when it is its turn.
Subject = Callable[[], Iterable[Check]]

# These rest on instructions of the chip.
ABSENT_ON_HOST = re.compile("amd_|native_|half_|fast_|rsqrt|normalize")

# The workers inherit these, since a function cannot be sent to them.
subjects: list[Subject] = []
runners: list[Runner] = []


def check_expression(expression: Expression, of: Scalar) -> list[Check]:
    return [make_check(expression, of)]


def find_subjects(sweep: str, only: str) -> list[Subject]:
    if sweep == "expressions":
        return [partial(check_expression, expression, of)
                for of in SCALARS if re.fullmatch(only, of.name)
                for expression in all_expressions(of)]
    return [builtin.checks for builtin in (*exact_builtins(), *float_builtins())
            if re.fullmatch(only, builtin.name)
            and not (sweep == "sanitized" and ABSENT_ON_HOST.match(builtin.name))]


def run(part: slice) -> tuple[int, list[str]]:
    """Returns the number of checks that ran, and a line for each that failed."""
    checks = [check for subject in subjects[part] for check in subject()
              if check.expected.is_specified.any()]
    checks.sort(key=lambda check: (check.width, check.lanes))
    count, failures = 0, []
    for runner in runners:
        for group in gather(filter(runner.can_run, checks)):
            count += len(group)
            failures += [f"{runner}: {failure}" for failure in runner.run(group)]
    return count, failures


def sample(population: Sequence[Subject], size: int, seed: int) -> list[Subject]:
    indices = range(len(population))
    chosen = random.Random(seed).sample(indices, min(size, len(indices)))
    return [population[index] for index in sorted(chosen)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sweep", choices=["expressions", "builtins", "sanitized"])
    add_build_option(parser)
    parser.add_argument("--only", default=".*", metavar="PATTERN",
                        help="the expressions' types, or the built-ins' names")
    parser.add_argument("--sample", type=int, default=sys.maxsize, metavar="COUNT",
                        help="take only so many expressions or overloads")
    parser.add_argument("--seed", type=int, default=0, help="chooses the sample")
    parser.add_argument("--chips", default="cypress,cayman,cedar")
    parser.add_argument("--levels", default="0,2", help="of optimization")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()

    np.seterr(all="ignore")
    subjects.extend(sample(find_subjects(arguments.sweep, arguments.only),
                           arguments.sample, arguments.seed))
    if not subjects:
        parser.error("--only and --sample leave nothing to run")
    if arguments.sweep == "sanitized":
        runners.append(SanitizedHost(arguments.build))
    else:
        runners.extend(Card(arguments.build, chip, level)
                       for chip in arguments.chips.split(",")
                       for level in arguments.levels.split(","))

    step = 256 if arguments.sweep == "expressions" else 10
    parts = [slice(first, first + step) for first in range(0, len(subjects), step)]
    total = failed = 0
    with get_context("fork").Pool(arguments.jobs) as pool:
        for count, failures in pool.imap(run, parts):
            total += count
            failed += len(failures)
            for failure in failures:
                print(failure, flush=True)
    noun = "expressions" if arguments.sweep == "expressions" else "overloads"
    print(f"{len(subjects)} {noun}, {total} checks: {failed} failures")
    sys.exit(failed > 0)


if __name__ == "__main__":
    main()
