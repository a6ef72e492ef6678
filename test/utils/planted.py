"""Plants each mistake of a kernel in turn, and has the card name it.

A comment such as "3 race" marks the line that the report for -DMISTAKE=3 must
have, and its kind. With --oclgrind, that must find a mistake too.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from execute import ask_pocl, compare, read_cases, run_on
from host import remote
from host.layout import Build, peer_environment

OCLGRIND = peer_environment("/usr/lib/oclgrind/liboclgrind-rt-icd.so") | {
    "OCLGRIND_DATA_RACES": "1", "OCLGRIND_UNINITIALIZED": "1"}


def complaints(environment, program, options):
    with tempfile.TemporaryFile("w+") as log:
        standard = os.dup(2)
        os.dup2(log.fileno(), 2)
        try:
            remote.call_in(environment, remote.run_launches, program, options,
                           [case.launch for case in cases])
        except subprocess.CalledProcessError:
            pass
        os.dup2(standard, 2)
        log.seek(0)
        return log.read()


def probed(mistake, chip):
    return subprocess.check_output(build.clang(
        f"-mcpu={chip}", "-w", "-g", "-fsanitize=address",
        f"-DMISTAKE={mistake}", "-o-", str(path)))


build, path = Build(Path(os.environ["R600_CLOVER_BUILD"])), Path(sys.argv[1])
source = path.read_text()
cases = read_cases(path, source)
ask_pocl("#define MISTAKE 0\n" + source, cases)
for chip in "cypress", "cayman", "cedar":
    compare(chip, cases, run_on(build.environment(chip), probed(0, chip), cases))

marks = [(int(mistake), kind, number)
         for number, line in enumerate(source.splitlines(), 1)
         for mistake, kind in re.findall(r"(\d+) (\w+)", line.partition(" // ")[2])]
assert sorted(mark[0] for mark in marks) == sorted(
    {int(n) for n in re.findall(r"MISTAKE [!=]= (\d+)", source)})
failed = False
for mistake, kind, number in sorted(marks):
    chip = ("cypress", "cayman", "cedar")[mistake % 3]
    reports = complaints(build.environment(chip), probed(mistake, chip), "")
    report = reports.split("\n")[0]
    named = re.search(rf"{path.name}:{number}\b.*\[{kind}\]", report)
    print(f"{mistake}: {'' if named else 'NOT AS MARKED: '}{report}")
    failed |= not named
    if "--oclgrind" in sys.argv:
        theirs = complaints(OCLGRIND, source.encode(),
                            f"-cl-opt-disable -DMISTAKE={mistake}")
        lines = sorted({int(n) for n in re.findall(r"At line (\d+)", theirs)})
        print(f"   Oclgrind names lines {lines}")
        failed |= number not in lines
sys.exit(failed)
