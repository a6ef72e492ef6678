"""Libraries, which library_clients.py calls in a process of their own."""

import sys
from functools import partial
from pathlib import Path

from .trial import Application, Case, Trial, Values


def call(client: str, case: str, trial: Trial) -> Values:
    trial.run(sys.executable, "-m", "suites.applications.library_clients", client, case,
              "card" if trial.is_on_card else "host",
              PYTHONPATH=str(Path(__file__).resolve().parents[2]))
    return trial.take("out", "f8")


def library(name: str, packages: list[str], cases: dict[str, float]) -> Application:
    return Application(name, packages, [
        Case(case, partial(call, name, case), tolerance)
        for case, tolerance in cases.items()])


CLBLAST = library("clblast", ["libclblast1", "python3-pyopencl"],
                  {"sgemm": 1e-5, "dgemm": 1e-13})
CLFFT = library("clfft", ["libclfft2", "python3-pyopencl"],
                dict.fromkeys(["1000", "4096", "65536", "64x48", "4096x64"], 1e-5))
OPENCV = library("opencv", ["python3-opencv"], {
    "blur": 1e-5, "corners": 1e-5, "dft": 1e-5, "equalize": 0, "median": 0,
    "resize": 1e-5})
PYOPENCL = library("pyopencl", ["python3-pyopencl"],
                   {"elementwise": 1e-6, "reduce": 1e-5, "scan": 0, "sort": 0})
HALIDE = library("halide", ["python3-halide"],
                 {"blur": 1e-6, "histogram": 0, "product": 1e-5})
LIBGPUARRAY = library("libgpuarray", ["python3-pygpu"],
                      {"elementwise": 1e-6, "reduce": 0, "transpose": 0})
SASMODELS = library("sasmodels", ["python3-sasmodels", "python3-pyopencl", "gcc"],
                    {"cylinder": 1e-4, "ellipsoid": 1e-11, "sphere": 1e-5})
