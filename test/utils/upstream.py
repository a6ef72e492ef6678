"""Chooses among the tests of LLVM, Clang and libclc."""

import re
from pathlib import Path

import lit.formats
import lit.Test

BACKEND = "llvm/test/CodeGen/AMDGPU"
OTHERS = ["clang/test", "libclc/test", "llvm/test/MC/AMDGPU",
          "llvm/test/Transforms/AtomicExpand/AMDGPU",
          "llvm/test/Transforms/LoopVectorize"]
# The users of the target-independent code that a patch changes.
WHOLE = ["llvm/test/Transforms/FixIrreducible",
         "llvm/test/Transforms/UnifyLoopExits"]
USES_R600 = re.compile(rb"RUN:.*r600")
GCN_SAMPLE_STRIDE = 40
NEEDS_FULL_BUILD = {
    "predefined-arch-macros.c",  # Debian's archives have other x86 defaults.
}


def choose(root):
    others = []
    patched = set((root / "changed-files.txt").read_text().splitlines())
    for folder in [BACKEND, *OTHERS]:
        for path in sorted((root / folder).rglob("*")):
            if path.suffix not in (".c", ".cl", ".cu", ".ll", ".mir", ".s"):
                continue
            text = path.read_bytes()
            if (str(path.relative_to(root)) in patched
                    or b"r600" in text and USES_R600.search(text)):
                yield path
            elif folder == BACKEND and b"RUN: llc" in text:
                others.append(path)
    yield from others[::GCN_SAMPLE_STRIDE]
    for folder in WHOLE:
        yield from sorted((root / folder).glob("*.ll"))


class UpstreamTests(lit.formats.ShTest):
    def __init__(self):
        super().__init__(execute_external=True)

    def execute(self, test, lit_config):
        if (test.path_in_suite[-1] in NEEDS_FULL_BUILD
                and not test.config.is_full_build):
            return lit.Test.Result(lit.Test.UNSUPPORTED)
        return super().execute(test, lit_config)

    def getTestsInDirectory(self, suite, path_in_suite, lit_config, config):
        root = Path(suite.source_root)
        for path in choose(root):
            yield lit.Test.Test(suite, path.relative_to(root).parts, config)
