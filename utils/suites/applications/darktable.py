"""darktable develops a picture with one module at a time."""

import re
import shutil
import struct
from functools import partial

from .trial import Application, Case, Failure, Trial, Values, make_picture

WIDTH, HEIGHT = 96, 64
HISTORY = """<x:xmpmeta xmlns:x="adobe:ns:meta/">
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:darktable="http://darktable.sf.net/"
 darktable:xmp_version="4" darktable:auto_presets_applied="1"
 darktable:history_end="1" darktable:iop_order_version="2">
<darktable:history><rdf:Seq>
<rdf:li darktable:num="0" darktable:operation="{module}" darktable:enabled="1"
 darktable:modversion="{version}" darktable:params="{parameters}"
 darktable:multi_name="" darktable:multi_priority="0"/>
</rdf:Seq></darktable:history>
</rdf:Description></rdf:RDF></x:xmpmeta>
"""


def prepare_pocl(trial: Trial) -> None:
    """The eighth of a device's settings disables it, as it does a CPU at first."""
    settings = trial.folder / ".config/darktable/darktablerc"
    if not settings.exists() or "cldevice" not in settings.read_text():
        trial.run("darktable-cltest", "--conf", "opencl=TRUE")
    settings.write_text(re.sub(r"^(cldevice\w+=(?:\S+ ){7})1 \S+", r"\g<1>0 1",
                               settings.read_text(), flags=re.MULTILINE))
    # PoCL does not understand darktable's -I, but looks in the current folder.
    shutil.copytree("/usr/share/darktable/kernels", trial.folder, dirs_exist_ok=True)


def develop(module: str, version: int, parameters: list[float],
            trial: Trial) -> Values:
    (trial.folder / "in.pfm").write_bytes(
        f"PF\n{WIDTH} {HEIGHT}\n-1.0\n".encode()
        + make_picture(WIDTH, HEIGHT).astype("<f4").tobytes())
    (trial.folder / "in.xmp").write_text(HISTORY.format(
        module=module, version=version,
        parameters=struct.pack(f"<{len(parameters)}f", *parameters).hex()))
    if trial.has_pocl:
        prepare_pocl(trial)
    uses_opencl = trial.is_on_card or trial.has_pocl
    log = trial.run(
        "darktable-cli", "in.pfm", "in.xmp", "out.pfm", "--core", "-d", "perf",
        "-d", "opencl", "--conf", f"opencl={str(uses_opencl).upper()}",
        "--conf", "opencl_scheduling_profile=very fast GPU")
    # After an error it starts again on the CPU.
    places = re.findall(r"processed `.*' on (\w+)", log)
    if uses_opencl and (set(places) != {"GPU"} or f"seconds in {module}" not in log):
        raise Failure(f"{module} did not run in OpenCL:\n{log[-2000:]}")
    size = (trial.folder / "out.pfm").stat().st_size
    return trial.take("out.pfm", "<f4", size - WIDTH * HEIGHT * 12)


# The kernels of the last three compute other things than their CPU paths.
DARKTABLE = Application("darktable", ["darktable", "pocl-opencl-icd"], [
    Case(module, partial(develop, module, version, parameters),
         1e-5 if needs_pocl else 1e-3, needs_pocl)
    for module, version, parameters, needs_pocl in [
        ("velvia", 2, [50, 1], False),
        ("sharpen", 1, [2, 0.5, 0.5], True),
        ("nlmeans", 2, [2, 50, 0.5, 1], True),
        ("bloom", 1, [20, 70, 25], True)]])
