"""Runs the console blocks of a page, and compares what they print."""

import difflib
import re
import subprocess
import sys
from pathlib import Path

script, wanted = ["exec 2>&1"], []
for block in re.findall(r"^```console\n(.*?)^```",
                        Path(sys.argv[1]).read_text(), re.M | re.S):
    for line in block.splitlines():
        if line.startswith(("$", ">")):
            script.append(line[2:])
        else:
            wanted.append(line)

done = subprocess.run(["bash", "-ec", "\n".join(script)], text=True,
                      stdout=subprocess.PIPE)
found = done.stdout.splitlines()
print(*difflib.unified_diff(wanted, found, lineterm=""), sep="\n")
sys.exit(done.returncode != 0 or not wanted or found != wanted)
