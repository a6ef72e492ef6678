"""UFO, a framework for tomography, sends a picture through its filters."""

from functools import partial

import numpy as np

from .trial import Application, Case, Trial, Values, make_picture

SIDE = 64
PICTURE = make_picture(SIDE, SIDE)[..., 0].astype("f4")
CHAINS = {
    "backproject": "backproject",
    "blur": "blur size=5 sigma=1.5",
    "fft": "fft dimensions=1 ! filter ! ifft dimensions=1",
    "median": "median-filter size=3",
    "pad": "pad x=8 y=8 width=80 height=80 addressing-mode=clamp_to_edge"}


def project_back() -> Values:
    """Each row of the picture is a view, and the views span half a turn."""
    y, x = np.mgrid[:SIDE, :SIDE] + 0.5 - SIDE / 2
    centres = np.arange(-1, SIDE + 1) + 0.5 - SIDE / 2
    total = np.zeros((SIDE, SIDE))
    for angle, view in zip(np.arange(SIDE) * np.pi / SIDE, PICTURE):
        total += np.interp(x * np.cos(angle) + y * np.sin(angle), centres,
                           np.pad(view, 1))
    return total * np.pi / SIDE


# These filters read images of CL_INTENSITY, which PoCL lacks.
BY_NUMPY = {"backproject": project_back(), "pad": np.pad(PICTURE, 8, "edge")}


def launch(name: str, trial: Trial) -> Values:
    if name in BY_NUMPY and not trial.is_on_card:
        return np.asarray(BY_NUMPY[name], "f8").ravel()
    PICTURE.tofile(trial.folder / "in.raw")
    read = f"read path=in.raw raw-width={SIDE} raw-height={SIDE} raw-bitdepth=32"
    trial.run("ufo-launch",
              *f"{read} ! {CHAINS[name]} ! write filename=out.raw".split(),
              UFO_DEVICE_TYPE="gpu" if trial.is_on_card else "cpu")
    return trial.take("out.raw", "f4")


# The chips weigh texels with 8 bits where they interpolate.
UFO = Application("ufo", ["libufo-bin", "ufo-filters", "pocl-opencl-icd"], [
    Case(name, partial(launch, name), 1e-3 if name == "backproject" else 1e-5,
         needs_pocl=True) for name in CHAINS])
