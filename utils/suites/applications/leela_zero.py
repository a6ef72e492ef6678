"""Leela Zero judges a position of Go, with a small network of random weights."""

import re

import numpy as np

from .trial import Application, Case, Failure, Trial, Values

FILTERS, PLANES, POINTS = 8, 18, 19 * 19
# Its own tuner would compile and time hundreds of variants.
TUNING = (" -DKWG=16 -DKWI=2 -DMDIMA=8 -DMDIMC=8 -DMWG=16 -DNDIMB=8 -DNDIMC=8"
          " -DNWG=16 -DSA=1 -DSB=1 -DSTRM=0 -DSTRN=0 -DTCE=0 -DVWM=2 -DVWN=2")


def make_weights() -> str:
    random = np.random.default_rng(1)

    def dense(inputs: int, outputs: int) -> list[Values]:
        return [random.normal(0, 2 / inputs ** 0.5, inputs * outputs),
                random.normal(0, 0.1, outputs)]

    def normalized(inputs: int, outputs: int) -> list[Values]:
        return [*dense(inputs, outputs), np.zeros(outputs), np.ones(outputs) * 2]

    rows = [*normalized(9 * PLANES, FILTERS), *normalized(9 * FILTERS, FILTERS),
            *normalized(9 * FILTERS, FILTERS), *normalized(FILTERS, 2),
            *dense(2 * POINTS, POINTS + 1), *normalized(FILTERS, 1),
            *dense(POINTS, 256), *dense(256, 1)]
    return "1\n" + "".join(" ".join(f"{x:.4f}" for x in row) + "\n" for row in rows)


def judge(trial: Trial) -> Values:
    (trial.folder / "weights").write_text(make_weights())
    options = ["--cpu-only"]
    if trial.is_on_card:
        options = ["--precision=single", "--batchsize=1"]
        name = trial.run("clinfo", "--list").split("Device #0: ")[1].strip()
        data = trial.folder / ".local/share/leela-zero"
        data.mkdir(parents=True, exist_ok=True)
        (data / "leelaz_opencl_tuning").write_text(
            f"1;XgemmBatched;{FILTERS};25;{FILTERS};36;{TUNING};"
            f"OpenCL: AMD {name} @ {clock(trial)}MHz\n")
    log = trial.run("/usr/games/leelaz", "--gtp", "-t1", "-w", "weights", *options,
                    given="play b d4\nplay w q16\nplay b c17\nheatmap 0\nquit\n")
    trial.expect(log, "Loaded existing SGEMM tuning")
    rows = re.findall(r"^(?:= )?((?: *\d+ ){19})$", log, re.MULTILINE)
    rate = re.search(r"winrate: (\S+)", log)
    if len(rows) != 19 or not rate:
        raise Failure(f"there is no heat map:\n{log[-2000:]}")
    # The map is in whole thousandths, so one may round the other way.
    return np.array([*" ".join(rows).split(), float(rate[1]) * 1e5, 1e5], np.float64)


def clock(trial: Trial) -> str:
    return trial.run("clinfo", "--raw", "--prop",
                     "CL_DEVICE_MAX_CLOCK_FREQUENCY").split()[-1]


LEELA_ZERO = Application("leela-zero", ["clinfo", "leela-zero"],
                         [Case("heatmap", judge, 1.5e-5)])
