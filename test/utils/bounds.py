"""Holds kernels to the most that each "BOUND:" line allows them.

    BOUND: path.cl CHIP bundles=9 alu_clauses=2 fetch_clauses=1 gprs=2 scratch=0
"""

import json
import re
import subprocess
import sys
from pathlib import Path


def measure(source, chip):
    binary = subprocess.check_output(
        ["clang", "-target", "r600-clover", f"-mcpu={chip}", "-w", source, "-o-"])
    report, = json.loads(subprocess.check_output(
        ["clover-objdump", "--json", "-"], input=binary))
    kernel = report["kernels"][0]

    def count(pattern):
        return sum(bool(re.match(pattern, line["text"]))
                   for line in kernel["disassembly"])
    return {"bundles": count(r" *[xyzwt]:"), "alu_clauses": count("ALU"),
            "fetch_clauses": count("TC"), "waits": count("WAIT_ACK"),
            "gprs": kernel["gprs"], "scratch": kernel["scratch"]}


test = Path(sys.argv[1])
rows = re.findall(r"^BOUND: (\S+) +(\w+) +(.*)", test.read_text(), re.MULTILINE)
assert rows
failed = False
for name, chip, bounds in rows:
    found = measure(test.parent / name, chip)
    for what, most in re.findall(r"(\w+)=(\d+)", bounds):
        if found[what] > int(most):
            print(f"{name}, {chip}: {found[what]} {what}; the bound is {most}")
            failed = True
sys.exit(failed)
