"""Gives clover-opt each kernel of a file, and expects the words before it."""

import re
import subprocess
import sys
from pathlib import Path

cases = re.findall(r"^--- (.*)\n((?:(?!---).*\n)*)",
                   Path(sys.argv[1]).read_text(), re.MULTILINE)
assert cases
for words, kernel in cases:
    done = subprocess.run(["clover-opt"], input=kernel, text=True,
                          capture_output=True)
    if done.returncode != 1 or words not in done.stderr or done.stdout:
        sys.exit(f"expected '{words}' for\n{kernel}but got\n{done.stderr}")
