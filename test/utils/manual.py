"""Runs the console blocks of each page in a folder of its own, and checks links."""

import difflib
import re
import subprocess
import sys
from pathlib import Path


def check_examples(page):
    script, wanted = ["exec 2>&1"], []
    for block in re.findall(r"^```console\n(.*?)^```", page.read_text(), re.M | re.S):
        for line in block.splitlines():
            if line.startswith(("$", ">")):
                script.append(line[2:])
            else:
                wanted.append(line)
    folder = Path(f"{page.parent.name}-{page.stem}")
    folder.mkdir()
    done = subprocess.run(["bash", "-ec", "\n".join(script)], text=True, cwd=folder,
                          stdout=subprocess.PIPE)
    found = done.stdout.expandtabs().splitlines()
    yield from difflib.unified_diff(wanted, found, lineterm="")
    if done.returncode != 0:
        yield f"an example gave {done.returncode}"


def find_anchors(page):
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-")
            for title in re.findall(r"^#+ (.*)", page.read_text(), re.M)}


def check_links(page):
    for path, anchor in re.findall(r"\]\((?!http)([\w./-]*)#?([\w-]*)\)",
                                   page.read_text()):
        target = page.parent / path if path else page
        if not target.exists() or anchor and anchor not in find_anchors(target):
            yield f"{path}#{anchor} leads nowhere"


faults = [f"{page.name}: {fault}" for page in map(Path, sys.argv[1:])
          for check in (check_examples, check_links) for fault in check(page)]
print(*faults, sep="\n")
sys.exit(bool(faults))
