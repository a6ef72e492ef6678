"""Kernels of a chosen size, in the shapes that strain a compiler."""

import subprocess
from collections.abc import Callable

from host.layout import Build

from . import measure


def kernel(parameters: str, lines: list[str]) -> str:
    return "\n".join([f"kernel void k({parameters}) {{",
                      "uint id = get_global_id(0);", *lines, "}"])


def byte_updates(n: int) -> str:
    return kernel("global uchar *b, uint x", [
        f"b[id * {n} + {i}] ^= x >> {i % 24};" for i in range(n)])


def unrolling(n: int) -> str:
    return kernel("global uint *p, uint x", [
        "#pragma unroll", f"for (uint i = 0; i < {n}; i++)",
        f"p[id * {n} + i] = x = x * p[id * {n} + i] + i;"])


def unrolled_stride(n: int) -> str:
    return kernel("global uint *out, global uint *p, uint x", [
        "uint sum = 0;", "#pragma unroll", f"for (uint i = 0; i < {n}; i++, p += x)",
        "sum += p[id];", "out[id] = sum;"])


def early_returns(n: int) -> str:
    return kernel("global uint *p, uint x", [
        f"x = x * x + {i}; if (x == p[id + {i}]) return; p[id] = x;"
        for i in range(n)])


def loops_in_a_row(n: int) -> str:
    return kernel("global uint *p, uint x", [
        *(f"for (uint i = 0; i < p[{i}]; i++) x = x * x + i;"
          for i in range(n)), "p[id] = x;"])


def counted_loops(n: int) -> str:
    return kernel("global uint *p, uint x, int count", [
        *(f"for (int i = 0; i < count; i++) x = x * 3 + p[i + {i}];"
          for i in range(n)), "p[id] = x;"])


def branches_in_a_row(n: int) -> str:
    return kernel("global uint *p, uint x", [
        f"if (x & {i + 1}) x += p[x]; else p[id + {i}] = x;" for i in range(n)])


def live_values(n: int) -> str:
    return kernel("global uint *p, uint x", [
        *(f"uint v{i} = p[id + {i * 64}];" for i in range(n)),
        "for (uint r = 0; r < x; r++) {",
        *(f"v{i} = v{i} * v{(i + 1) % n} + r;" for i in range(n)), "}",
        *(f"x = x * 3 + v{i};" for i in range(n)), "p[id] = x;"])


def inlined_arrays(n: int) -> str:
    return ("uint pick(uint x) { uint t[300];"
            "for (uint i = 0; i < 300; i++) t[i] = x * i;"
            "return t[x % 300]; }\n") + kernel("global uint *p, uint x", [
                *(f"x = pick(x + {i});" for i in range(n)), "p[id] = x;"])


# With the smaller of the two sizes that are compared.
SHAPES: dict[Callable[[int], str], int] = {
    byte_updates: 300, unrolling: 300, unrolled_stride: 150, early_returns: 200,
    loops_in_a_row: 100, counted_loops: 100, branches_in_a_row: 200,
    live_values: 600, inlined_arrays: 50}


def measure_growth(build: Build) -> None:
    """compile time at ten times the size, as a multiple"""
    def seconds(source: str) -> float:
        return measure.shortest(lambda: subprocess.check_output(
            build.clang("-w", "-o-", "-xcl", "-"), input=source.encode()), 3)

    for shape, size in SHAPES.items():
        small, large = seconds(shape(size)), seconds(shape(10 * size))
        print(f"{shape.__name__}: {size} in {small:.2f} s, and {10 * size} take "
              f"{large / small:.1f} times as long", flush=True)
