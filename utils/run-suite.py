#!/usr/bin/python3
"""Runs other people's tests or kernels on our build. Each suite has a --help."""

import argparse
import runpy
import sys

SUITES = ["csmith", "linux-checker", "mesa", "piglit", "real-kernels", "round-trip",
          "validator"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=SUITES)
    suite = parser.parse_args(sys.argv[1:2]).suite
    del sys.argv[1]
    runpy.run_module("suites." + suite.replace("-", "_"), run_name="__main__",
                     alter_sys=True)


if __name__ == "__main__":
    main()
