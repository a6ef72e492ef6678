"""Where a build keeps its tools, and how to choose a platform."""

import argparse
import os
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[2]
CHIPS_WITH_DOUBLE = ("cypress", "hemlock", "cayman", "aruba")


@dataclass(frozen=True)
class Build:
    root: Path

    def tool(self, name: str) -> str:
        return str(self.root / "bin" / name)

    def clang(self, *arguments: str) -> list[str]:
        compiler = os.environ.get("R600_CLOVER_CLANG") or self.tool("clang")
        return [compiler, "-target", "r600-clover", *arguments]

    def environment(self, chip: str = "cypress",
                    **settings: str) -> dict[str, str]:
        """Selects our runtime, with no program cache."""
        return os.environ | {
            "OCL_ICD_VENDORS": str(self.root / "etc/OpenCL/vendors"),
            "R600_CLOVER_DEVICE": chip, "R600_CLOVER_CACHE": "off"} | settings


def peer_environment(vendor: str) -> dict[str, str]:
    """Takes the name of an .icd file, or the path of a library."""
    return os.environ | {"OCL_ICD_VENDORS": vendor}


def add_build_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--build",
                        type=lambda path: Build(Path(path).resolve()),
                        default=Build(PROJECT / "build"), metavar="DIR",
                        help="the build folder (default: build)")
