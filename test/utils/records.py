"""Prints how our records differ from those in Mesa's golden binaries."""

import json
import subprocess
import sys
from pathlib import Path

FIELDS = ["type", "semantic", "api_size", "target_size", "target_align",
          "sign_extended"]


def kernels(binary):
    return json.loads(subprocess.check_output(
        ["clover-objdump", "--json", "-"], input=binary))[0]["kernels"]


def compare(source, chip):
    theirs = kernels(source.with_suffix(f".{chip}.bin").read_bytes())
    ours = kernels(subprocess.check_output(
        ["clang", "-target", "r600-clover", f"-mcpu={chip}", "-w", "-o-",
         source]))
    for mine, mesa in zip(ours, theirs, strict=True):
        for field in ("name", "reqd_work_group_size"):
            assert mine[field] == mesa[field], (source, field)
        if mine["attributes"] != mesa["attributes"]:
            print(f"{mine['name']}: {mine['attributes']}, not "
                  f"{mesa['attributes']}")
        if more := len(mine["arguments"]) - len(mesa["arguments"]):
            print(f"{mine['name']}: {more} more records")
        pairs = zip(mine["arguments"], mesa["arguments"])
        for index, (left, right) in enumerate(pairs):
            for field in FIELDS:
                if left[field] != right[field]:
                    print(f"{mine['name']} {index} {field}: {left[field]}, "
                          f"not {right[field]}")


sources = sorted(Path(sys.argv[1]).glob("*.cl"))
for path in sources:
    compare(path, sys.argv[2])
print(len(sources), "files")
