"""UFO, a framework for tomography, sends a picture through its filters."""

from functools import partial

from .trial import Application, Case, Trial, Values, make_picture

SIDE = 64
CHAINS = {
    "backproject": "fft dimensions=1 ! filter ! ifft dimensions=1 ! backproject",
    "blur": "blur size=5 sigma=1.5",
    "median": "median-filter size=3",
    "pad": "pad x=8 y=8 width=80 height=80 addressing-mode=clamp_to_edge",
    "rescale": "rescale factor=2",
    "transpose": "transpose"}


def launch(chain: str, trial: Trial) -> Values:
    make_picture(SIDE, SIDE)[..., 0].astype("f4").tofile(trial.folder / "in.raw")
    read = f"read path=in.raw raw-width={SIDE} raw-height={SIDE} raw-bitdepth=32"
    trial.run("ufo-launch", *f"{read} ! {chain} ! write filename=out.raw".split(),
              UFO_DEVICE_TYPE="gpu" if trial.is_on_card else "cpu")
    return trial.take("out.raw", "f4")


# The cards weigh texels with 8 bits where they interpolate.
UFO = Application("ufo", ["libufo-bin", "ufo-filters", "pocl-opencl-icd"], [
    Case(name, partial(launch, chain),
         1e-2 if name == "backproject" else 1e-5, needs_pocl=True)
    for name, chain in CHAINS.items()])
