"""FFmpeg filters a short film, and x264 looks ahead in it."""

import re
from functools import partial

import numpy as np

from .trial import Application, Case, Failure, Trial, Values, make_picture

WIDTH, HEIGHT = 128, 96
CUT = 6


def make_film(trial: Trial, frames: int) -> None:
    """The camera pans, and the scene changes at frame CUT."""
    film = f"YUV4MPEG2 W{WIDTH} H{HEIGHT} F25:1 Ip C420jpeg\n".encode()
    for n in range(frames):
        scene = make_picture(WIDTH + 2 * frames, HEIGHT, 1 if n < CUT else 5)
        scene = scene if n < CUT else scene[::-1] ** 3
        view = (scene[:, 2 * n:2 * n + WIDTH] * 255).astype("u1")
        planes = view[..., 0], view[::2, ::2, 1], view[::2, ::2, 2]
        film += b"FRAME\n" + b"".join(plane.tobytes() for plane in planes)
    (trial.folder / "in.y4m").write_bytes(film)


def filter_film(name: str, trial: Trial) -> Values:
    make_film(trial, 2)
    trial.run("ffmpeg", "-init_hw_device", "opencl=device:0.0", "-filter_hw_device",
              "device", "-i", "in.y4m", "-vf",
              f"hwupload,{name},hwdownload,format=yuv420p", "-f", "rawvideo", "out")
    return trial.take("out", "u1")


def encode(trial: Trial) -> Values:
    """Its kernels search otherwise than its CPU path, and it takes no PoCL.

    So this compares what it decides: the key frames, and the quality.
    """
    make_film(trial, 2 * CUT)
    log = trial.run("x264", *["--opencl"] * trial.is_on_card, "--verbose", "--psnr",
                    "--threads=1", "--min-keyint=2", "--bframes=0", "-o", "out.264",
                    "in.y4m")
    trial.expect(log, "OpenCL acceleration enabled")
    frames = re.findall(r"Slice:(\w).* PSNR Y: *(\S+)", log)
    keys = [n for n, (kind, _) in enumerate(frames) if kind == "I"]
    if keys != [0, CUT] or re.search(r"\[(error|warning)\]: OpenCL", log):
        raise Failure(f"the key frames are {keys}:\n{log[-2000:]}")
    return np.array([quality for _, quality in frames], np.float64)


FFMPEG = Application("ffmpeg", ["ffmpeg", "pocl-opencl-icd"], [
    Case(name.split("_")[0], partial(filter_film, name), 0.005, needs_pocl=True)
    for name in ["avgblur_opencl=3", "nlmeans_opencl=s=8:p=3:r=3", "sobel_opencl",
                 "transpose_opencl", "unsharp_opencl"]])
X264 = Application("x264", ["x264"], [Case("lookahead", encode, 0.02)])
