"""GEGL, GIMP's engine, applies one operation to a picture."""

from functools import partial

from .trial import Application, Case, Trial, Values, make_picture

WIDTH, HEIGHT = 96, 64


def apply(operation: str, trial: Trial) -> Values:
    (trial.folder / "in.ppm").write_bytes(
        f"P6\n{WIDTH} {HEIGHT}\n255\n".encode()
        + (make_picture(WIDTH, HEIGHT) * 255).astype("u1").tobytes())
    trial.run("gegl", "in.ppm", "-o", "out.ppm", "--", *operation.split(),
              "crop", "x=0", "y=0", f"width={WIDTH}", f"height={HEIGHT}",
              GEGL_USE_OPENCL="yes" if trial.is_on_card else "no")
    size = (trial.folder / "out.ppm").stat().st_size
    return trial.take("out.ppm", ">u2", size - WIDTH * HEIGHT * 6)


GEGL = Application("gegl", ["gegl"], [
    Case(operation.split()[0], partial(apply, operation), 1e-4)
    for operation in ["box-blur radius=3", "brightness-contrast contrast=1.3",
                      "color-temperature intended-temperature=4000", "vignette"]])
