"""Prints kernels that call every built-in that opencl-c.h declares.

usage: overloads.py CHIP -cl-std=VERSION
"""

import re
import subprocess
import sys

CALLS_PER_KERNEL = 20
DECLARATION = re.compile(r"([\w *]+?) ?\b(\w+) ?\(([^()]*)\)")
SPACES = "__global|__local|__constant"


def declarations(chip, standard):
    text = subprocess.check_output(
        ["clang", "-target", "r600-clover", f"-mcpu={chip}", standard,
         "-E", "-P", "-include", "opencl-c.h", "-x", "cl", "/dev/null"],
        text=True)
    text = re.sub(r"^#.*|__attribute__\(\((?:[^()]|\([^()]*\))*\)\)", "", text,
                  flags=re.MULTILINE)
    for statement in text.split(";"):
        found = DECLARATION.fullmatch(" ".join(statement.split()))
        # From 2.0 on, the header assumes cl_khr_depth_images.
        if found and found[2] != "printf" and "_depth_t" not in found[3]:
            yield found.groups()


def argument(parameter, index):
    """Returns a value that the optimizer cannot know."""
    if image := re.search(r"image\w+_t", parameter):
        return ("w_" if "write_only" in parameter else "r_") + image[0]
    if "event_t" in parameter:
        return "&event" if "*" in parameter else "event"
    if "sampler_t" in parameter:
        return "sampler"
    if "*" in parameter:
        space = re.search(SPACES, parameter)
        pointer = parameter[:parameter.index("*") + 1]
        return f"({pointer}){space[0][2:] if space else 'private'}_data"
    words = [word for word in parameter.split() if word != "const"]
    kind = " ".join(words[:2] if words[0] == "unsigned" else words[:1])
    return f"*(global {kind} *)(global_data + {index})"


def call(result, name, parameters):
    values = [argument(parameter, index) for index, parameter
              in enumerate(parameters.split(",")) if parameter not in "void"]
    text = f"{name}({', '.join(values)});"
    if result in ("void", "event_t"):
        return text
    return f"*(volatile global {result} *)global_data = {text}"


def kernel(number, calls):
    body = "\n  ".join(calls)
    images = "".join(
        f", {'write' if name[0] == 'w' else 'read'}_only {name[2:]} {name}"
        for name in sorted(set(re.findall(r"\b[rw]_image\w+", body))))
    return (f"kernel void k{number}(global long16 *global_data, local long16 "
            "*local_data, constant long16 *constant_data, sampler_t sampler"
            f"{images}) {{\n  long16 private_data[2] = {{}};\n"
            f"  event_t event = 0;\n  {body}\n}}")


if __name__ == "__main__":
    every = [call(*parts) for parts in declarations(*sys.argv[1:])]
    assert len(every) > 5000, len(every)
    for first in range(0, len(every), CALLS_PER_KERNEL):
        print(kernel(first, every[first:first + CALLS_PER_KERNEL]))
