"""Works out what the quick build must compile from source.

A prebuilt archive member is valid as long as nothing that it was compiled
from has changed. So each source file that is patched, or that includes a
patched header or a table made from a patched .td file, is compiled again.
"""

import functools
import os
import re
from dataclasses import dataclass
from pathlib import Path

from .common import Failure

BACKEND = "llvm/lib/Target/AMDGPU"
LIBRARY_ROOTS = ("llvm/lib/", "clang/lib/")
PUBLIC_ROOTS = ("llvm/include/", "clang/include/")

# Any archive member may depend on a public header, so a change to one must be
# invisible to them. This maps each such header to the lines that a patch may
# add or remove.
SAFE_PUBLIC_EDITS = {
    # An enumerator at the end of its enumeration.
    "llvm/include/llvm/TargetParser/Triple.h":
        {"Clover,", "LastVendorType = Clover", "LastVendorType = Meta"},
    # What we override is only called through the base class.
    "llvm/include/llvm/MC/MCELFObjectWriter.h":
        {f"class ELFObjectWriter {word}: public MCObjectWriter {{"
         for word in ("", "final ")},
}

INCLUDE = re.compile(r'^\s*#?\s*include\s+"([^"]+)"', re.MULTILINE)
TABLEGEN = re.compile(r"set\(LLVM_TARGET_DEFINITIONS (\S+)\)"
                      r"|tablegen\(LLVM (\S+)\s+([^)]+)\)")


@dataclass(frozen=True)
class Table:
    """One output of TableGen."""

    name: str
    definitions: str
    options: tuple[str, ...]


@dataclass
class Plan:
    sources: list[str]
    public_headers: list[str]
    changed_tables: list[Table]
    unchanged_tables: list[Table]


def backend_tables(tree: Path) -> dict[str, Table]:
    tables = {}
    definitions = ""
    script = (tree / BACKEND / "CMakeLists.txt").read_text()
    for new_definitions, name, options in TABLEGEN.findall(script):
        definitions = new_definitions or definitions
        if name:
            tables[f"{BACKEND}/{name}"] = Table(
                name, definitions, tuple(options.replace('"', "").split()))
    return tables


def library_of(name: str) -> str:
    """Returns the folder whose files may include a private header."""
    depth = 4 if name.startswith("llvm/lib/Target/") else 3
    return "/".join(name.split("/")[:depth])


class IncludeGraph:
    def __init__(self, tree: Path) -> None:
        self.tree = tree
        self.tables = backend_tables(tree)
        self.direct = functools.cache(self.scan)

    def scan(self, name: str) -> list[str]:
        if name in self.tables:
            return [f"{BACKEND}/{self.tables[name].definitions}"]
        found = []
        for header in INCLUDE.findall((self.tree / name).read_text()):
            for folder in (os.path.dirname(name), library_of(name)):
                path = os.path.normpath(f"{folder}/{header}")
                if path in self.tables or (self.tree / path).is_file():
                    found.append(path)
                    break
        return found

    def closure(self, name: str) -> set[str]:
        seen = {name}
        pending = [name]
        while pending:
            fresh = set(self.direct(pending.pop())) - seen
            seen |= fresh
            pending += fresh
        return seen


def check_public_header(name: str, pristine: Path, tree: Path) -> None:
    def lines(root: Path) -> list[str]:
        text = (root / name).read_text() if (root / name).exists() else ""
        return [line.strip() for line in text.splitlines()
                if line.strip() not in SAFE_PUBLIC_EDITS.get(name, ())]

    if lines(pristine) != lines(tree):
        raise Failure(f"a patch changes {name}, which the prebuilt archives "
                      "were compiled with; use the full build "
                      "(-DR600_CLOVER_FULL_BUILD=ON)")


def plan(pristine: Path, tree: Path, changed: list[str]) -> Plan:
    public = [name for name in changed if name.startswith(PUBLIC_ROOTS)]
    for name in public:
        check_public_header(name, pristine, tree)

    private = {name for name in changed if name.startswith(LIBRARY_ROOTS)}
    graph = IncludeGraph(tree)
    sources = []
    needed: set[str] = set()
    for library in sorted({library_of(name) for name in private}):
        for path in sorted((tree / library).rglob("*.cpp")):
            inputs = graph.closure(str(path.relative_to(tree)))
            if inputs & private:
                sources.append(str(path.relative_to(tree)))
                needed |= inputs

    result = Plan(sources, public, [], [])
    for name in sorted(needed & graph.tables.keys()):
        is_changed = graph.closure(name) & private
        tables = (result.changed_tables if is_changed
                  else result.unchanged_tables)
        tables.append(graph.tables[name])
    return result


def as_cmake(result: Plan) -> str:
    def assign(variable: str, values: list[str]) -> str:
        return f"set({variable} {' '.join(values)})\n"

    text = assign("REACHED_SOURCES", result.sources)
    text += assign("PATCHED_PUBLIC_HEADERS", result.public_headers)
    text += assign("CHANGED_TABLES", [t.name for t in result.changed_tables])
    text += assign("UNCHANGED_TABLES",
                   [t.name for t in result.unchanged_tables])
    for table in result.changed_tables + result.unchanged_tables:
        text += assign(f"TABLE_{table.name}",
                       [table.definitions, *table.options])
    return text
