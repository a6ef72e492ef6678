"""Kernels of real programs, from Debian's packages, and how to launch them.

All work on buffers, since Mesa gives stock LLVM's code no images.
"""

import random
import struct
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from host.corpus import unpacked
from host.opencl import Argument, Buffer, Local
from suites.real_kernels import darktable, hashcat

from .workloads import reals, words, zeros

SIDE = 512
AREA = SIDE * SIDE
SIZE = [SIDE, SIDE]


@dataclass
class Kernel:
    """Numbers among the arguments are 32-bit scalars."""
    name: str
    source: Callable[[], bytes]
    arguments: Sequence[Argument | float]
    items: Sequence[int] = (SIDE, SIDE)
    group: Sequence[int] = (16, 16)
    options: Sequence[str] = ()
    variant: str = ""
    operations: int = 0

    def label(self) -> str:
        return f"{self.name} {self.variant}".removeprefix("k ").strip()

    def launch(self) -> tuple[object, ...]:
        return self.name, [
            struct.pack("i" if isinstance(value, int) and value < 0 else
                        "I" if isinstance(value, int) else "f", value)
            if isinstance(value, int | float) else value
            for value in self.arguments], self.items, self.group


def macros(**values: int) -> list[str]:
    return [f"-D{name}={value}" for name, value in values.items()]


@cache
def clblast_strings() -> list[bytes]:
    library, = Path("/usr/lib").glob("*/libclblast.so.1")
    return [text for text in library.read_bytes().split(b"\0") if len(text) > 999]


def clblast(*marks: str) -> Callable[[], bytes]:
    """The library has its sources as strings. Each mark picks one."""
    return lambda: b"\n".join(
        min((text for text in clblast_strings() if mark.encode() in text), key=len)
        for mark in ("#ifndef PRECISION", *marks))


def xgemm(variant: str, tile: int, threads: int, **settings: int) -> Kernel:
    side, depth = 1280, 320
    return Kernel(
        "Xgemm", clblast("#ifndef GEMMK", "void Xgemm("),
        [side, side, depth, 1.0, 0.0, reals(side * depth), reals(side * depth + 4),
         reals(side * side), 0, 0], [side * threads // tile] * 2, [threads] * 2,
        macros(MWG=tile, NWG=tile, MDIMC=threads, NDIMC=threads, MDIMA=threads,
               NDIMB=threads, **settings), variant, 2 * side * side * depth)


TUNED_SGEMM = xgemm("tuned", 64, 8, KWG=4, KWI=4, VWM=4, VWN=4, STRM=1, STRN=1)


def clblast_kernels() -> list[Kernel]:
    def matrix(data: Buffer) -> list[Argument | float]:
        return [SIDE, SIDE, SIDE, 0, data]

    x: list[Argument | float] = [reals(AREA), 0, 1]
    y: list[Argument | float] = [reals(AREA + 1), 0, 1]
    rows, columns = 16384, 128
    gemv: list[Argument | float] = [
        rows, columns, 1.0, 0.5, 0, reals(rows * columns), 0, rows,
        reals(columns), 0, 1, reals(rows), 0, 1, 0, 0, 0, 0]
    rotated = [*gemv[:4], 1, *gemv[5:7], columns, *gemv[8:]]
    picture = [128, 128, 8, 128, 128, 3, 3, 1, 1, 1, 1, 1, 1]
    tiles = macros(WGD=32, MDIMCD=8, NDIMCD=8, MDIMAD=8, NDIMBD=8, KWID=2)
    return [
        Kernel("Xaxpy", clblast("void Xaxpy("), [AREA, 2.0, *x, *y], [AREA], [64]),
        Kernel("Xdot", clblast("void Xdot("), [AREA, *x, *y, zeros(128), 0],
               [8192], [64]),
        Kernel("Xnrm2", clblast("void Xnrm2("), [AREA, *x, zeros(128)], [8192], [64]),
        Kernel("Xamax", clblast("void Xamax("),
               [AREA, *x, zeros(128), zeros(128, "I")], [8192], [64]),
        Kernel("Xgemv", clblast("void Xgemv("), gemv, [rows], [64]),
        Kernel("XgemvFast", clblast("void Xgemv("), gemv, [rows], [64]),
        Kernel("XgemvFastRot", clblast("void Xgemv("), rotated, [rows], [32],
               macros(WGS3=32, WPT3=8, VW3=4)),
        Kernel("Xger", clblast("void Xger("),
               [*SIZE, 2.0, *x, *y, reals(AREA), 0, SIDE, 0], group=[8, 8]),
        Kernel("TransposeMatrixFast", clblast("void TransposeMatrixFast("),
               [SIDE, reals(AREA), zeros(AREA), 2.0], [SIDE // 4] * 2, [8, 8],
               macros(TRA_WPT=4, TRA_PAD=1)),
        Kernel("TransposePadMatrix", clblast("void TransposePadMatrix("),
               [*matrix(reals(AREA)), *matrix(zeros(AREA)), 2.0, 0],
               [SIDE // 2] * 2, [8, 8], macros(PADTRA_WPT=2, PADTRA_PAD=1)),
        Kernel("Xim2colKernelNormal", clblast("void Xim2colKernelNormal("),
               [*picture, reals(AREA // 2), 0, zeros(9 * AREA // 2), 0],
               [128, 1024], [8, 8]),
        Kernel("Xcol2imKernelNormal", clblast("void Xcol2imKernelNormal("),
               [*picture, 1, 1, 0, 0, 1, 1, reals(9 * AREA // 2), 0,
                zeros(AREA // 2), 0], [128, 1024], [8, 8]),
        Kernel("XgemmDirectNN", clblast("void XgemmDirectNN("),
               [*SIZE, 128, 1.0, 0.5, reals(AREA), 0, SIDE, reals(AREA), 0, SIDE,
                reals(AREA), 0, SIDE, 0, 0, 0], [SIDE // 4] * 2, [8, 8], tiles),
        xgemm("tiled", 64, 16, KWG=16, KWI=2, VWM=2, VWN=2, SA=1, SB=1),
        TUNED_SGEMM]


def darktable_kernels() -> list[Kernel]:
    folder = unpacked("darktable") / "usr/share/darktable/kernels"

    def kernel(file: str, name: str, *arguments: Argument | float,
               items: Sequence[int] = SIZE, group: Sequence[int] = (16, 16)) -> Kernel:
        return Kernel(name, (folder / f"{file}.cl").read_bytes, arguments, items,
                      group, [f"-I{folder}"])

    a, b, c, d = (reals(AREA + n) for n in range(4))
    colors, out, room = reals(4 * AREA), zeros(AREA), Local(8192)
    half, bayer, shift = [SIDE // 2, SIDE], darktable.BAYER, struct.pack("2i", 3, 1)
    region = Buffer("I", struct.pack("4if", 0, 0, *SIZE, 1))
    return [
        kernel("bilateral", "blur_line", a, out, 128 * 128, 1, 128, 16, 128, 128,
               items=[16, 128]),
        kernel("demosaic_markesteijn", "markesteijn_convert_yuv", colors,
               zeros(4 * AREA), *SIZE, 8),
        kernel("demosaic_markesteijn", "markesteijn_differentiate", colors, out,
               *SIZE, 9, 1, room),
        kernel("demosaic_markesteijn", "markesteijn_homo_set", a, b,
               zeros(AREA, "B"), *SIZE, 10, room),
        kernel("demosaic_rcd", "rcd_step_1_1", a, out, out, *SIZE),
        kernel("demosaic_rcd", "rcd_step_1_2", out, a, b, *SIZE),
        kernel("demosaic_rcd", "rcd_step_3_1", a, b, out, c, *SIZE, bayer, items=half),
        kernel("demosaic_rcd", "rcd_step_5_1", a, b, c, d, *SIZE, bayer, items=half),
        kernel("demosaic_rcd", "calc_scharr_mask", a, out, *SIZE),
        kernel("demosaic_rcd", "calc_detail_blend", a, out, *SIZE, 0.3, 1),
        kernel("demosaic_rcd", "fastblur_mask_9x9", a, out, *SIZE, reals(13)),
        kernel("dwt", "dwt_hat_transform_row", zeros(4 * AREA), colors, *SIZE, 2),
        kernel("gaussian", "gaussian_column_1c", a, out, 8192, 32, 0.2, 0.1, 0.1,
               -0.05, -0.9, 0.2, 0.6, 0.4, 9.0, 0.0, items=[8192], group=[64]),
        kernel("nlmeans", "nlmeans_horiz", a, out, *SIZE, shift, 3, room,
               group=[256, 1]),
        kernel("denoiseprofile", "denoiseprofile_vert", a, out, *SIZE, shift, 3, 0.1,
               room, 0.1, b, group=[1, 256]),
        kernel("retouch", "retouch_copy_buffer_to_buffer", colors, region,
               zeros(4 * AREA), region, 0, 0)]


def hashcat_kernels() -> list[Kernel]:
    """The inner loops of slow hashes, which take a state and leave the next."""
    count, rounds = 32768, 16
    example = hashcat.sources()[0]
    noise = random.Random(1)
    passwords = Buffer("I", b"".join(
        struct.pack("256sI", noise.randbytes(8), 8) for _ in range(count)))
    small = zeros(1024, "I")

    def kernel(mode: str, state_words: int, file: str = "pure") -> Kernel:
        arguments = [passwords, *[small] * 3, words(count * state_words), *[small] * 19,
                     Buffer("I", struct.pack("11I2Q", 0, 0, 0, 0, 0, rounds, 1, 1, 0, 0,
                                             0, 0, count))]
        return Kernel(f"m{mode}_loop",
                      example.path.with_name(f"m{mode}-{file}.cl").read_bytes,
                      arguments, [count], [64], example.options)

    return [kernel("00400", 4, "optimized"), kernel("02100", 20), kernel("05200", 8),
            kernel("07900", 16), kernel("10900", 80), kernel("12000", 74),
            kernel("00500", 4, "optimized")]


def kernels() -> list[Kernel]:
    return clblast_kernels() + darktable_kernels() + hashcat_kernels()
