"""Shows that each built-in gives the same by way of SPIR-V as directly.

It takes scalars and vectors of three, and pointers to global memory. SPIR-V
lacks AMD's functions.
"""

import os
import random
import re
import sys
from pathlib import Path
from subprocess import check_output

from host import opencl, remote
from host.layout import Build
from overloads import declarations

CALLS_PER_KERNEL = 40
SLOT_BYTES = 64
OTHERS = re.compile(r"amd_|image|event_t|__local|__private|__constant|prefetch"
                    r"|(char|short|int|long|float|double|half)(2|4|8|16)\b")


def argument(parameter, index, slot):
    words = [word for word in parameter.split() if word != "const"]
    if "*" in parameter:
        return f"({parameter[:parameter.index('*') + 1]})(out + {slot + 1})"
    kind = " ".join(words[:2] if words[0] == "unsigned" else words[:1])
    if kind == "size_t":
        return "1"
    source = re.match("float|double|", kind)[0] or "integer"
    return f"((global {kind} *){source}s)[{(slot + index) % 64}]"


def statement(result, name, parameters, slot):
    text = f"{name}(" + ", ".join(
        argument(parameter, index, slot) for index, parameter
        in enumerate(parameters.split(",")) if parameter not in "void") + ");"
    if result == "void":
        return text
    if result.endswith("3"):  # The fourth element is undefined.
        return f"vstore3({text[:-1]}, 0, (global {result[:-1]} *)(out + {slot}));"
    return f"*(global {result} *)(out + {slot}) = {text}"


calls = [parts for parts in declarations("cypress", "-cl-std=CL1.2")
         if not OTHERS.search(" ".join(parts))
         and ("*" not in parts[2] or "__global" in parts[2])]
assert len(calls) > 2000, len(calls)
batches = [calls[n:n + CALLS_PER_KERNEL]
           for n in range(0, len(calls), CALLS_PER_KERNEL)]
source = Path(sys.argv[1])
source.write_text("".join(
    f"kernel void k{number}(global long8 *out, global void *integers, "
    "global void *floats, global void *doubles) {\n" + "".join(
        f"  {statement(*parts, 2 * n)}\n" for n, parts in enumerate(batch)) + "}\n"
    for number, batch in enumerate(batches)))

generator = random.Random(1)
# Positive, since a conversion to an unsigned type is undefined otherwise.
reals = [generator.uniform(0, generator.choice((1, 4, 120))) for _ in range(256)]
arguments = [
    opencl.Buffer.of("B", generator.randbytes(2 * SLOT_BYTES * CALLS_PER_KERNEL)),
    opencl.Buffer.of("B", generator.randbytes(2048)),
    opencl.Buffer.of("f", reals), opencl.Buffer.of("d", reals)]
launches = [(f"k{n}", arguments, [1], None, None) for n in range(len(batches))]
build = Build(Path(os.environ["R600_CLOVER_BUILD"]))
direct, converted = (
    remote.call_in(build.environment(), remote.run_launches,
                   check_output([*command, "-w", source, "-o", "-"]), "", launches)
    for command in (build.clang(), [build.tool("clover-spirv"), "-O1"]))

listing = check_output(["spirv-dis", "-"], input=check_output(
    [build.tool("clover-spirv"), "-O1", "-w", source, "-o", "-"]))
assert not re.findall(rb'"_Z\w*" Import', listing)


def written(result, n, parameters):
    """A vector of three that a built-in stores has an undefined fourth."""
    pointee = re.search(r"(float|int|double)3 \*", parameters)
    more = {"double": 24, "float": 12, "int": 12}[pointee[1]] if pointee else SLOT_BYTES
    return result[0].data[2 * n * SLOT_BYTES:][:SLOT_BYTES + more]


wrong = [
    parts for batch, *results in zip(batches, direct, converted)
    for n, parts in enumerate(batch)
    if len({written(result, n, parts[2]) for result in results}) != 1]
for result, name, parameters in wrong:
    print(f"{result} {name}({parameters}) differs")
print(f"{len(calls) - len(wrong)} built-ins agree")
sys.exit(bool(wrong))
