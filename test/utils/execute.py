"""Compiles a kernel file for several chips, runs it, and checks the results.

Each "// LAUNCH:" comment is a Python expression, which may go on in the
comment lines below it:

    // LAUNCH: k(zeros(4), Int(3), items=4) == {0: [3 * i for i in range(4)]}

The keys are the indices of buffers and images. With "== POCL" instead, all of
them must be as PoCL leaves them.
"""

import argparse
import math
import os
import random
import re
import shlex
import struct
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

from host import opencl, remote
from host.layout import Build, peer_environment

POCL = object()
NO_GENERIC = "-cl-ext=" + ",".join(
    f"-__opencl_c_{name}"
    for name in ("generic_address_space", "pipes", "device_enqueue"))
CHIPS = ["cypress", "barts", "cayman", "cedar", "caicos"]
CODES = {"char": "b", "uchar": "B", "short": "h", "ushort": "H", "int": "i",
         "uint": "I", "long": "q", "ulong": "Q", "half": "e", "float": "f",
         "double": "d"}


class Case:
    def __init__(self, name, arguments, items=1, group=None, offset=None,
                 ulps=0, within=0):
        def axes(value):
            return [value] if isinstance(value, int) else value
        self.launch = (name, arguments, axes(items), axes(group), axes(offset))
        self.ulps, self.within = ulps, within
        self.expected = None

    def __eq__(self, expected):
        self.expected = expected
        return self


def wrapped(code, value):
    """Converts as C does."""
    if code in "efd":
        return value
    bits = 8 * struct.calcsize(code)
    value %= 1 << bits
    return value - (code.islower() and value >> (bits - 1) << bits)


def rounded(number, code, mode):
    """To a float or a double: to even, zero, positive or negative."""
    exact = Fraction(number)
    exponent = (abs(exact.numerator).bit_length()
                - exact.denominator.bit_length() + 1)
    ulp = Fraction(2) ** (exponent - {"f": 24, "d": 53}[code])
    whole = {"e": round, "z": math.trunc, "p": math.ceil, "n": math.floor}[mode]
    return float(whole(exact / ulp) * ulp)


def saturated(number, code, whole):
    """To an integer, as convert_T_sat does."""
    count = 1 << 8 * struct.calcsize(code)
    least = -count // 2 * code.islower()
    if math.isnan(number):
        return 0
    return whole(min(max(number, least), least + count - 1))


def vocabulary(source):
    generator = random.Random(1)
    words = vars(math) | {
        "POCL": POCL, "Image": opencl.Image, "Local": opencl.Local,
        "Sampler": opencl.Sampler, "pack": struct.pack, "pow": pow,
        "unpack": struct.unpack, "random": generator, "rounded": rounded,
        "saturated": saturated, "Fraction": Fraction,
        "zeros": lambda count, code="i": opencl.Buffer.of(code, [0] * count),
        "noise": lambda count, low, high: [
            generator.uniform(low, high) if isinstance(low, float)
            else generator.randint(low, high) for _ in range(count)]}
    for name, code in CODES.items():
        words[f"{name}s"] = lambda values, c=code: opencl.Buffer.of(
            c, [wrapped(c, value) for value in values])
        words[name.capitalize()] = lambda *values, c=code: opencl.Buffer.of(
            c, [wrapped(c, value) for value in values]).data
    # A macro that starts a line, or follows another, defines a kernel.
    for name in re.findall(r"(?:kernel void |^[A-Z]+\(|\) [A-Z]+\()(\w+)",
                           source, re.MULTILINE):
        words[name] = lambda *given, n=name, **rest: Case(n, given, **rest)
    return words


def read_cases(path, source):
    words = vocabulary(source)
    cases = []
    for text in re.findall(r"^// LAUNCH:(.*\n(?://   .*\n)*)", path.read_text(),
                           re.MULTILINE):
        value = eval("(" + text.replace("\n//", "\n") + ")", words)
        cases += value if isinstance(value, list) else [value]
    if not cases or any(case.expected is None for case in cases):
        sys.exit("each test needs a LAUNCH with an expected result")
    return cases


def run_on(environment, program, cases, prefix=()):
    return remote.call_in(environment, remote.run_launches, program, "",
                          [case.launch for case in cases], prefix=prefix)


def agree(code, found, wanted, case):
    if code not in "efd":
        return abs(found - wrapped(code, wanted)) <= case.within
    if math.isnan(wanted) or math.isinf(wanted):
        return repr(found) == repr(float(wanted))
    if case.ulps == case.within == 0:
        return struct.pack(code, found) == struct.pack(code, wanted)
    ulp = math.ulp(wanted) * {"e": 2**42, "f": 2**29, "d": 1}[code]
    return abs(found - wanted) <= case.ulps * ulp + case.within


def compare(label, cases, results):
    for case, result in zip(cases, results, strict=True):
        for index, wanted in case.expected.items():
            code, found = result[index].code, result[index].values()
            for n, pair in enumerate(zip(found, wanted, strict=True)):
                if pair[1] is not None and not agree(code, *pair, case):
                    sys.exit(f"{label}: {case.launch[0]}: element {n} of "
                             f"argument {index} is {pair[0]!r}, not "
                             f"{pair[1]!r}")
    print(f"{label}: {len(cases)} launches are right")


def ask_pocl(source, cases):
    asked = [case for case in cases if case.expected is POCL]
    if asked:
        results = run_on(peer_environment("pocl.icd"), source.encode(), asked)
        for case, result in zip(asked, results):
            case.expected = {i: data.values() for i, data in result.items()}


def translations(build, path, flags):
    """Yields the source as SPIR and as SPIR-V."""
    stock, oldest = os.environ["STOCK_CLANG"], os.environ["OLDEST_CLANG"]
    for clang, triple, level in ((stock, "spir", "-O2"), (stock, "spir64", "-O0"),
                                 (oldest, "spir64", "-O2")):
        # In the GNU dialect, an inline function has a body to link.
        yield f"{triple} from {clang}", subprocess.check_output(
            [clang, "-target", triple, level, "-fgnu89-inline", "-w", "-c",
             "-emit-llvm", "-Xclang", NO_GENERIC, *flags, "-o", "-", path])
    flags = [flag for flag in flags if flag != "-g"]  # clover-spirv has none.
    for options in (["-O2"], ["-O0", "-m64"]):
        yield f"SPIR-V {' '.join(options)}", subprocess.check_output(
            [build.tool("clover-spirv"), *options, *flags, "-o", "-", path])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("test", type=Path)
    parser.add_argument("--source", type=Path, help="if not in the test")
    parser.add_argument("--chips", default=",".join(CHIPS))
    parser.add_argument("--flags", default="")
    parser.add_argument("--not-on-mesa", action="store_true")
    parser.add_argument("--roundings", action="store_true",
                        help="also under each R600_CLOVER_ROUNDING")
    parser.add_argument("--no-spir", action="store_true")
    parser.add_argument("--binary", help="run this file, with CHIP replaced")
    parser.add_argument("--built-by-mesa", action="store_true",
                        help="only have Mesa compile the source and run it")
    arguments = parser.parse_args()
    build = Build(Path(os.environ["R600_CLOVER_BUILD"]))
    path = arguments.source or arguments.test
    cases = read_cases(arguments.test, path.read_text())
    ask_pocl(path.read_text(), cases)

    def compile_for(chip, *flags):
        if arguments.binary:
            return Path(arguments.binary.replace("CHIP", chip)).read_bytes()
        # A kernel that Mesa should run must not warn that it cannot.
        binary = subprocess.check_output(
            [build.tool("clang"), "-target", "r600-clover", f"-mcpu={chip}",
             "-w" if arguments.not_on_mesa else "-Werror", "-o", "-", path,
             *flags, *shlex.split(arguments.flags)], timeout=120)
        subprocess.run([build.tool("clover-objdump"), "--verify", "--strict", "-"],
                       input=binary, check=True)
        return binary

    def check(label, binary, environment, prefix=()):
        compare(label, cases, run_on(environment, binary, cases, prefix))

    if arguments.built_by_mesa:
        for chip in ("cypress", "cayman"):
            check(chip, path.read_bytes(), peer_environment("mesa.icd"),
                  [build.tool("clover-vgpu"), f"--chip={chip}"])
        return

    for chip in arguments.chips.split(","):
        binary = compile_for(chip)
        checking = build.environment(chip, R600_CLOVER_CHECK="1")
        check(chip, binary, build.environment(chip))
        if not arguments.binary:
            check(f"{chip}, checking", binary, checking)
        if chip not in ("cypress", "cayman"):
            continue
        for rounding in ("down", "up") * arguments.roundings:
            check(f"{chip}, {rounding}", binary,
                  build.environment(chip, R600_CLOVER_ROUNDING=rounding))
        vgpu = [build.tool("clover-vgpu"), f"--chip={chip}"]
        check(f"{chip}, -O0", compile_for(chip, "-O0", "-w"),
              build.environment(chip))
        check(f"{chip}, drm", binary, build.environment("drm"), vgpu)
        if not arguments.not_on_mesa:
            # Only checking mode tells that a read might have been stale.
            check(f"{chip}, Mesa", binary,
                  peer_environment("mesa.icd") | {"R600_CLOVER_CHECK": "code"}, vgpu)

    if arguments.binary or arguments.no_spir:
        return
    for label, program in translations(build, path, shlex.split(arguments.flags)):
        check(label, program, build.environment("cypress"))


if __name__ == "__main__":
    main()
