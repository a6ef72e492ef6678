"""Compares darktable's kernels with PoCL on a test image."""

import math
import random
import struct
from collections.abc import Mapping
from dataclasses import dataclass, field

from host import remote
from host.corpus import Source, unpacked
from host.layout import peer_environment
from host.opencl import Argument, Buffer, Image, Local

WIDTH, HEIGHT = 64, 48
BAYER = 0x94949494
TOLERANCE = 1e-4
SRGB_TO_XYZ = [0.436, 0.385, 0.143, 0.222, 0.717, 0.061, 0.014, 0.097, 0.714]
XYZ_TO_SRGB = [3.134, -1.617, -0.491, -0.979, 1.916, 0.033, 0.072, -0.229, 1.4]


def picture(scale: float = 1) -> Image:
    """Waves, an edge and noise."""
    noise = random.Random(1)
    return Image("2d", (WIDTH, HEIGHT, 1), Buffer.of("f", (
        scale * (0.3 + 0.2 * math.sin(x / (3 + channel) + y / 7)
                 + 0.3 * (x > y) + 0.1 * noise.random())
        for y in range(HEIGHT) for x in range(WIDTH) for channel in range(4))))


@dataclass
class Case:
    """Numbers are 32-bit scalars. OUT marks the result."""
    name: str
    arguments: list[Argument | float]
    items: tuple[int, ...] = (WIDTH, HEIGHT)
    group: tuple[int, ...] = (8, 8)
    defined: slice = field(default_factory=lambda: slice(None))

    def launch(self) -> tuple[object, ...]:
        return (self.name, [
            struct.pack("I" if isinstance(value, int) else "f", value)
            if isinstance(value, int | float) else value
            for value in self.arguments], self.items, self.group)


IN, LAB, OUT, ROOM = picture(), picture(60), picture(0), Local(8192)
SIZE = [WIDTH, HEIGHT]
PROFILE = Buffer.of("f", SRGB_TO_XYZ + XYZ_TO_SRGB + [0] * 21)
WEIGHTS = Buffer.of("f", [0.02 + n / 600 for n in range(25)])
CASES = {
    "atrous.cl": [
        Case("eaw_decompose", [LAB, OUT, IN, *SIZE, 1, 0.001, WEIGHTS])],
    "bloom.cl": [
        Case("bloom_hblur", [IN, OUT, 3, *SIZE, 32, ROOM], group=(32, 1))],
    "blurs.cl": [Case("convolve", [IN, IN, OUT, *SIZE, 2])],
    "colorspaces.cl": [
        Case("colorspaces_transform_lab_to_rgb_matrix",
             [LAB, OUT, *SIZE, PROFILE, IN]),
        Case("colorspaces_transform_rgb_matrix_to_lab",
             [IN, OUT, *SIZE, PROFILE, IN])],
    "demosaic_ppg.cl": [
        # It writes uninitialized values to all channels but green.
        Case("ppg_demosaic_green", [IN, OUT, *SIZE, BAYER, ROOM],
             defined=slice(1, None, 4)),
        Case("ppg_demosaic_redblue", [IN, OUT, *SIZE, BAYER, ROOM]),
        Case("border_interpolate", [IN, OUT, *SIZE, BAYER, 3])],
    "extended.cl": [
        Case("vibrance", [LAB, OUT, *SIZE, 0.4]),
        Case("splittoning", [IN, OUT, *SIZE, 0.1, 0.5, 0.6, 0.5, 0.1, 0.7])],
    "gaussian.cl": [
        Case("gaussian_column_4c",
             [IN.pixels, OUT.pixels, *SIZE, 0.2, 0.1, 0.1, -0.05, -0.9, 0.2,
              0.6, 0.4, struct.pack("4f", *[9] * 4), bytes(16)],
             (WIDTH,), (8,))],
    "sharpen.cl": [
        Case("sharpen_vblur", [IN, OUT, WEIGHTS, 4, *SIZE, 16, ROOM],
             group=(1, 16))],
}


def sources() -> list[Source]:
    folder = unpacked("darktable") / "usr/share/darktable/kernels"
    return [Source(path, [f"-I{folder}"])
            for path in sorted(folder.glob("*.cl"))]


def agree(case: Case, ours: dict[int, Buffer],
          theirs: dict[int, Buffer]) -> bool:
    index = next(n for n, value in enumerate(case.arguments)
                 if value is OUT or value is OUT.pixels)
    found, wanted = (result[index].values()[case.defined]
                     for result in (ours, theirs))
    limit = TOLERANCE * max(abs(value) for value in wanted)
    return limit > 0 and all(abs(x - y) <= limit for x, y in zip(found, wanted))


def run(source: Source, binary: bytes,
        environment: Mapping[str, str]) -> dict[str, bool]:
    cases = CASES.get(source.path.name, [])
    if not cases:
        return {}
    launches = [case.launch() for case in cases]
    ours = remote.call_in(environment, remote.run_launches, binary, "",
                          launches)
    theirs = remote.call_in(peer_environment("pocl.icd"), remote.run_launches,
                            source.path.read_bytes(),
                            " ".join(["-w", *source.options]), launches)
    return {case.name: agree(case, *results)
            for case, *results in zip(cases, ours, theirs)}
