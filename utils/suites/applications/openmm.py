"""OpenMM works out the forces in a box of charged particles, and moves them."""

import subprocess
from functools import partial
from pathlib import Path

from .trial import Application, Case, Trial, Values


def simulate(method: str, trial: Trial) -> Values:
    client = trial.folder.parent / "client"
    if not client.exists():
        subprocess.run(["g++", Path(__file__).with_name("openmm_client.cpp"),
                        "-o", client, "-lOpenMM"], check=True)
    plugin = next(Path("/usr/lib").glob("*/openmm/plugins/libOpenMMOpenCL.so"))
    trial.run(client, method, "out", *[plugin] * trial.is_on_card)
    return trial.take("out", "f8")


OPENMM = Application("openmm", ["g++", "libopenmm-dev", "libopenmm-plugins"], [
    Case(method, partial(simulate, method), 1e-4) for method in ("cutoff", "pme")])
