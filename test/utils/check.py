"""Runs lit, given as the arguments, and leaves its counts in summary.txt."""

import collections
import json
import subprocess
import sys
from pathlib import Path

results = Path("results.json")
results.unlink(missing_ok=True)
status = subprocess.call([sys.executable, *sys.argv[1:], "-sv", "-o", results])
counts = collections.Counter(
    test["code"] for test in json.loads(results.read_text())["tests"])
passed = counts.pop("PASS", 0) + counts.pop("XFAIL", 0)
unsupported = counts.pop("UNSUPPORTED", 0)
summary = (f"{passed} passed, {counts.total()} failed, {unsupported} of "
           "LLVM's own left to other builds\n")
Path("summary.txt").write_text(summary)
print(summary, end="")
sys.exit(status)
