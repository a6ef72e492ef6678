"""Turns a program of Csmith's into a kernel, and asks GCC for its result."""

import re
import subprocess
from pathlib import Path

HEADERS = Path(__file__).resolve().parent / "include"
SAFE_MATH = "/usr/include/csmith"
# OpenCL C has no bit-fields, and Csmith makes misaligned pointers into packed
# structs. Every call is inlined, so few functions go far.
OPTIONS = ["--no-bitfields", "--no-packed-struct", "--no-argc", "--concise",
           "--max-funcs", "4", "--max-block-depth", "4",
           "--max-array-len-per-dim", "5"]
HOST_SECONDS = 0.2


def generate(seed: int, folder: Path) -> str:
    text = subprocess.check_output(["csmith", "--seed", str(seed), *OPTIONS],
                                   cwd=folder, text=True)
    # A long has 64 bits on both sides, and OpenCL C reserves long long.
    return re.sub(r"(?<=[0-9A-FU])LL\b", "L", text)


def checksum_on_host(program: str, folder: Path) -> int | None:
    """Returns None for a program that runs for long, or for ever."""
    subprocess.run(["gcc", "-w", "-fsigned-char", "-I", HEADERS, "-I", SAFE_MATH,
                    "-x", "c", "-", "-o", folder / "host"],
                   input=program, text=True, check=True)
    try:
        return int(subprocess.check_output(folder / "host", timeout=HOST_SECONDS))
    except subprocess.TimeoutExpired:
        return None


def as_kernel(program: str) -> str:
    """OpenCL C has no global variables, so they become a private struct."""
    variable = re.compile(r"^static (.*?\b(g_\d+)[^=(\n]*) = (.*);\n", re.M)
    found = variable.findall(program)
    fields = "".join(f"  {declaration};\n" for declaration, _, _ in found)
    values = "".join(f"  {value},\n" for _, _, value in found)
    program = variable.sub("", program).replace("static long __undefined;", "")
    program = re.sub(r"^(static .*\bfunc_\d+)\((void\))?",
                     lambda call: f"{call[1]} (struct state *all"
                     + (")" if call[2] else ", "), program, flags=re.M)
    program = program.replace("func_1()", "func_1 (all)")
    program = re.sub(r"\b(func_\d+)\(", r"\1(all, ", program)
    program = re.sub(r"int main ?\(void\)\s*{", lambda _: (
        "kernel void k(global ulong *out) {\nstruct state state = {\n"
        + re.sub(r"\bg_(\d+)", r"state.field_\1", values + "  0")
        + "}, *all = &state;"), program).replace("    return 0;\n}", "}")
    program = re.sub(r"\bg_(\d+)", r"all->field_\1", program)
    fields = re.sub(r"\bg_(\d+)", r"field_\1", fields)
    return program.replace(
        "static ", f"struct state {{\n{fields}  int end;\n}};\nstatic ", 1)
