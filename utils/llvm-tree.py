#!/usr/bin/env python3
"""Manages the LLVM source tree and the patches in llvm-patches/."""

import argparse
import sys
from pathlib import Path

from host.corpus import unpacked
from host.layout import add_build_option
from llvm_tree import fixes, patched, reach, series, upstream, worktree
from llvm_tree.common import MAJOR, SUBPROJECTS, VERSION, Failure, cache_dir
from llvm_tree.pristine import pristine_tree

# What the quick build compiles, or runs as tests.
QUICK_FOLDERS = (
    "clang/lib", "clang/test", "clang/tools/driver", "libclc", "llvm/lib",
    "llvm/test/CodeGen/AMDGPU", "llvm/test/Transforms/AtomicExpand/AMDGPU",
    "llvm/test/Transforms/FixIrreducible", "llvm/test/Transforms/UnifyLoopExits",
    "llvm/tools/llc", "llvm/tools/llvm-mc", "llvm/tools/opt",
    "llvm/unittests/TargetParser", "llvm/utils/lit",
)
DEBIAN_LLVM = Path(f"/usr/lib/llvm-{MAJOR}")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--source", type=Path, metavar="DIR",
                        help="an unpatched llvm-project to use instead of "
                             "Debian's source package")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, purpose in (
            ("checkout", "apply the patches as commits on a work tree"),
            ("export", "write a work tree's commits to llvm-patches/")):
        commands.add_parser(name, help=purpose).add_argument(
            "tree", type=Path, nargs="?",
            default=cache_dir() / f"worktree-{VERSION}",
            help="the work tree (default: %(default)s)")
    commands.add_parser(
        "series", help="write the patches with our own files, for llvm-project"
    ).add_argument("tree", type=Path, metavar="folder")
    add_build_option(commands.add_parser(
        "prove", help="show that each fix's test fails on Debian's own tools"))
    sending = commands.add_parser(
        "upstream", help="write the fixes that LLVM's main still needs")
    sending.add_argument("tree", type=Path, metavar="folder")
    sending.add_argument("--onto", type=Path, metavar="DIR",
                         help="an llvm-project to write them for, instead of "
                              "the newest that Debian serves")
    for name in ("quick", "full"):
        commands.add_parser(
            f"sync-{name}", help=f"update the source of the {name} build"
        ).add_argument("tree", type=Path)
    return parser.parse_args()


def main() -> None:
    arguments = parse_arguments()
    helpers = DEBIAN_LLVM / "bin"
    if arguments.command == "prove":
        fixes.prove(pristine_tree(arguments.source),
                    fixes.built_toolchain(arguments.build.root, helpers),
                    fixes.debian_toolchain(
                        DEBIAN_LLVM, unpacked(f"libclc-{MAJOR}"), helpers))
        return

    tree = arguments.tree.resolve()
    if arguments.command == "export":
        worktree.export(tree)
        return

    pristine = pristine_tree(arguments.source)
    if arguments.command == "checkout":
        worktree.checkout(pristine, tree)
        print(tree)
    elif arguments.command == "series":
        print(f"{series.export(pristine, tree)} patches in {tree}; they apply")
    elif arguments.command == "upstream":
        upstream.export_for_main(pristine, helpers, arguments.onto, tree)
    elif arguments.command == "sync-full":
        patched.sync(pristine, tree, SUBPROJECTS, with_overlay=True)
    else:
        patched.sync(pristine, tree, QUICK_FOLDERS, with_overlay=False)
        plan = reach.plan(pristine, tree, patched.changed_files(tree))
        patched.update(tree / "plan.cmake", reach.as_cmake(plan).encode())


if __name__ == "__main__":
    try:
        main()
    except (Failure, OSError) as error:
        sys.exit(f"llvm-tree.py: error: {error}")
