"""One run of a program, on the card or for reference."""

import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from host.layout import Build, peer_environment

Values = NDArray[np.float64]
SECONDS = 1800


class Failure(Exception):
    pass


@dataclass
class Trial:
    """The cases of one program share a folder, and so its caches."""

    folder: Path
    environment: dict[str, str]
    prefix: list[str]
    is_on_card: bool
    has_pocl: bool = False

    @staticmethod
    def on_card(folder: Path, build: Build, chip: str, vgpu: bool) -> "Trial":
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "counters").write_text("")
        return Trial(
            folder, build.environment(
                "drm" if vgpu else chip, R600_CLOVER_LOG="1",
                R600_CLOVER_COUNTERS=str(folder / "counters")),
            [build.tool("clover-vgpu"), f"--chip={chip}"] * vgpu, True)

    @staticmethod
    def on_host(folder: Path, with_pocl: bool) -> "Trial":
        (folder / "no-vendors").mkdir(parents=True, exist_ok=True)
        vendor = "pocl.icd" if with_pocl else str(folder / "no-vendors")
        return Trial(folder, peer_environment(vendor), [], False, with_pocl)

    def count_launches(self) -> int:
        return (self.folder / "counters").read_text().split().count("bundles")

    def run(self, *command: str | Path, given: str = "", **settings: str) -> str:
        """Returns all that it prints. It sees none of the user's files."""
        environment = {name: value for name, value in self.environment.items()
                       if not name.startswith("XDG_")}
        try:
            done = subprocess.run(
                [*self.prefix, *map(str, command)], cwd=self.folder,
                env=environment | {"HOME": str(self.folder)} | settings,
                input=given, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                text=True, errors="replace", timeout=SECONDS)
        except subprocess.TimeoutExpired:
            raise Failure(f"{command[0]} took over {SECONDS} s")
        if done.returncode != 0:
            raise Failure(f"{command[0]} gave {done.returncode}:\n"
                          f"{done.stdout[-2000:]}")
        return done.stdout

    def expect(self, output: str, text: str) -> None:
        """Many programs fall back to the CPU and say so only in their log."""
        if self.is_on_card and text not in output:
            raise Failure(f"the log lacks '{text}':\n{output[-2000:]}")

    def take(self, name: str, kind: str, skip: int = 0) -> Values:
        """Reads a result and removes it, so that no later case finds it."""
        path = self.folder / name
        if not path.exists():
            raise Failure(f"{name} was not written")
        values = np.fromfile(path, kind, offset=skip).astype(np.float64)
        path.unlink()
        return values


@dataclass
class Case:
    name: str
    run: Callable[[Trial], Values]
    # For each value, as a share of the reference's largest.
    tolerance: float
    needs_pocl: bool = False


@dataclass
class Application:
    name: str
    packages: list[str]
    cases: list[Case]


def make_picture(width: int, height: int, seed: int = 1) -> Values:
    """Gradients, edges and noise, as RGB in [0, 1]."""
    y, x = np.mgrid[:height, :width]
    waves = np.stack([np.sin(x / (5 + seed + n) + n) * np.cos(y / (9 - n))
                      for n in range(3)], axis=-1)
    tiles = ((x // (11 + 6 * seed) + y // 13) % 2)[..., None]
    noise = np.random.default_rng(seed).normal(0, 0.02, waves.shape)
    picture: Values = np.clip(0.35 + 0.25 * waves + 0.3 * tiles + noise, 0, 1)
    return picture
