"""The software card against PoCL and Oclgrind."""

from statistics import geometric_mean

from host.layout import Build, peer_environment
from host.remote import call_in

from . import measure
from .workloads import WORKLOADS, agree

NAMES = [*WORKLOADS, "CLBlast SGEMM"]
POCL = peer_environment("pocl.icd")
OCLGRIND = peer_environment("/usr/lib/oclgrind/liboclgrind-rt-icd.so")


def timed(name: str, small: bool, *platforms: dict[str, str]) -> list[float]:
    times, results = zip(*(call_in(platform, measure.kernel, name, small)
                           for platform in platforms))
    if not all(agree(result, results[-1]) for result in results[:-1]):
        raise SystemExit(f"{name}: the platforms' results differ")
    return list(times)


def table(headings: str, rows: dict[str, list[float]]) -> None:
    print(f"{'':26}{headings}")
    means = [geometric_mean(column) for column in zip(*rows.values())]
    for name, row in (rows | {"geometric mean": means}).items():
        print(f"{name:26}" + "".join(f"{value:12.2f}" for value in row))


def against_pocl(build: Build) -> None:
    """the card's speed as a multiple of PoCL's, and of its own on one core"""
    rows = {}
    for name in NAMES:
        card, alone, pocl = timed(name, False, build.environment(),
                                  build.environment(R600_CLOVER_THREADS="1"),
                                  POCL)
        rows[name] = [card * 1000, pocl / card, alone / card]
    table("          ms        PoCL    one core", rows)


def against_oclgrind(build: Build) -> None:
    """the card's speed as a multiple of Oclgrind's, on small inputs"""
    rows = {}
    for name in WORKLOADS:
        card, oclgrind, pocl = timed(name, True, build.environment(), OCLGRIND,
                                     POCL)
        rows[name] = [card * 1000, oclgrind / card, pocl / card]
    table("          ms    Oclgrind        PoCL", rows)


def checking(build: Build) -> None:
    """the speed of checking mode as a multiple of Oclgrind's with the same checks"""
    peer = OCLGRIND | {"OCLGRIND_DATA_RACES": "1", "OCLGRIND_UNINITIALIZED": "1"}
    checked = build.environment(R600_CLOVER_CHECK="1")
    rows = {}
    # Oclgrind 21.10 crashes on that one when it follows uninitialized values.
    for name in (name for name in WORKLOADS if name != "n-body"):
        card, oclgrind = timed(name, True, checked, peer)
        rows[name] = [card * 1000, oclgrind / card]
    table("          ms    Oclgrind", rows)


def launch(build: Build) -> None:
    """an empty launch, with clFinish"""
    card, pocl = (call_in(platform, measure.empty_launch)
                  for platform in (build.environment(), POCL))
    print(f"{card * 1e6:.1f} us, {pocl / card:.1f} times as fast as PoCL")
