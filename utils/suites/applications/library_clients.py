"""Calls a library on the card, or works out the same on the host.

usage: python3 -m suites.applications.library_clients LIBRARY CASE card|host
"""

import ctypes
import sys
from ctypes import byref, c_double, c_float, c_size_t, c_void_p
from importlib import import_module
from typing import Any

import numpy as np

from .trial import make_picture

RANDOM = np.random.default_rng(1)


def open_queue() -> Any:
    cl = import_module("pyopencl")
    return cl.CommandQueue(cl.Context(cl.get_platforms()[0].get_devices()[:1]))


def upload(queue: Any, data: Any) -> Any:
    return import_module("pyopencl.array").to_device(queue, data)


def handle(thing: Any) -> c_void_p:
    return c_void_p(thing.int_ptr)


def succeed(status: int) -> None:
    if status != 0:
        sys.exit(f"the library gave error {status}")


def clblast(case: str, on_card: bool) -> Any:
    kind, scalar = ("f4", c_float) if case == "sgemm" else ("f8", c_double)
    m, n, k = 70, 50, 90
    a, b = (RANDOM.normal(size=shape).astype(kind) for shape in ((m, k), (k, n)))
    if not on_card:
        return 1.5 * a @ b
    queue = open_queue()
    matrices = [upload(queue, x) for x in (a, b, np.zeros((m, n), kind))]
    first, second, product = (
        (handle(x.data), c_size_t(0), c_size_t(x.shape[1])) for x in matrices)
    row_major, as_given = 101, 111
    succeed(ctypes.CDLL("libclblast.so.1")["CLBlast" + case.capitalize()](
        row_major, as_given, as_given, *map(c_size_t, (m, n, k)), scalar(1.5),
        *first, *second, scalar(0), *product, byref(handle(queue)), None))
    return matrices[2].get()


def clfft(case: str, on_card: bool) -> Any:
    shape = [int(side) for side in case.split("x")]
    signal = RANDOM.normal(size=(*shape, 2)).astype("f4").view("c8")[..., 0]
    if not on_card:
        return np.fft.fftn(signal).ravel().view("f8")
    library = ctypes.CDLL("libclFFT.so.2")
    queue = open_queue()
    data = upload(queue, signal.copy())
    plan, forward = c_size_t(), -1
    succeed(library.clfftSetup(None))
    succeed(library.clfftCreateDefaultPlan(
        byref(plan), handle(queue.context), len(shape),
        (c_size_t * len(shape))(*reversed(shape))))
    succeed(library.clfftEnqueueTransform(
        plan, forward, 1, byref(handle(queue)), 0, None, None,
        byref(handle(data.data)), None, None))
    spectrum = data.get().ravel().view("f4")
    succeed(library.clfftTeardown())
    return spectrum


def opencv(case: str, on_card: bool) -> Any:
    cv = import_module("cv2")
    gray = make_picture(128, 96)[..., 0].astype("f4")
    picture, operation = {
        "blur": (gray, lambda x: cv.GaussianBlur(x, (7, 7), 1.5)),
        "corners": (gray, lambda x: cv.cornerHarris(x, 3, 3, 0.04)),
        "dft": (gray - 0.5, lambda x: cv.dft(x, flags=cv.DFT_COMPLEX_OUTPUT)),
        "equalize": ((gray * 255).astype("u1"), cv.equalizeHist),
        "median": ((gray * 255).astype("u1"), lambda x: cv.medianBlur(x, 5)),
        "resize": (gray, lambda x: cv.resize(x, (200, 150)))}[case]
    return operation(cv.UMat(picture)).get() if on_card else operation(picture)


def pyopencl(case: str, on_card: bool) -> Any:
    reals = RANDOM.uniform(0.5, 4, 5000).astype("f4")
    whole = RANDOM.integers(0, 1 << 16, 5000).astype("i4")
    if not on_card:
        return {"elementwise": np.sin(reals) * np.log(reals) + 1 / reals,
                "reduce": np.array([reals.astype("f8") @ reals]),
                "scan": np.cumsum(whole), "sort": np.sort(whole)}[case]
    queue = open_queue()
    array, math, algorithm = (import_module(f"pyopencl.{name}")
                              for name in ("array", "clmath", "algorithm"))
    x, keys = upload(queue, reals), upload(queue, whole)
    if case == "elementwise":
        return (math.sin(x) * math.log(x) + 1 / x).get()
    if case == "reduce":
        return array.dot(x, x).get()
    if case == "scan":
        return array.cumsum(keys).get()
    sort = algorithm.RadixSort(queue.context, "int *keys", "keys[i]", ["keys"])
    return sort(keys, key_bits=16)[0][0].get()


def halide(case: str, on_card: bool) -> Any:
    hl = import_module("halide")
    picture = np.asfortranarray(make_picture(64, 64)[..., 0], "f4")
    given = hl.Buffer(picture)
    x, y, inner_x, inner_y = (hl.Var(name) for name in ("x", "y", "i", "j"))
    result, part = hl.Func("result"), hl.Func("part")
    if case == "blur":
        edged = hl.BoundaryConditions.repeat_edge(given)
        part[x, y] = edged[x - 1, y] + edged[x, y] + edged[x + 1, y]
        result[x, y] = (part[x, y - 1] + part[x, y] + part[x, y + 1]) / 9
    else:
        row = hl.RDom([(0, 64)])
        if case == "product":
            part[x, y] = hl.f32(0)
            part[x, y] += given[row.x, y] * given[x, row.x]
        else:
            part[x, y] = 0
            part[hl.clamp(hl.cast(hl.Int(32), given[row.x, y] * 64), 0, 63), y] += 1
        result[x, y] = part[x, y]
    target = hl.get_host_target()
    if on_card:
        target = target.with_feature(hl.TargetFeature.OpenCL)
        result.gpu_tile(x, y, inner_x, inner_y, 8, 8)
        if case == "blur":
            part.compute_at(result, x).gpu_threads(x, y)
    made = result.realize([64, 64], target)
    made.copy_to_host()
    return np.array(made)


def libgpuarray(case: str, on_card: bool) -> Any:
    reals = RANDOM.uniform(0.5, 4, (70, 90)).astype("f4")
    whole = RANDOM.integers(0, 1 << 16, (70, 90)).astype("i4")
    if on_card:
        gpu = import_module("pygpu")
        context = gpu.init("opencl0:0")
        kind = import_module("pygpu._array").ndgpuarray
        reals, whole = (gpu.array(x, context=context, cls=kind) for x in (reals, whole))
    if case == "elementwise":
        return np.asarray(reals * reals[::-1] + reals / 3)
    return np.asarray(whole.sum(axis=1) if case == "reduce" else whole.T.copy("C") + 1)


def sasmodels(case: str, on_card: bool) -> Any:
    core, direct = (import_module(f"sasmodels.{name}")
                    for name in ("core", "direct_model"))
    model = core.load_model(
        case, "single" if on_card and case != "ellipsoid" else "double",
        "ocl" if on_card else "dll")
    kernel = model.make_kernel([np.geomspace(1e-3, 0.3, 200)])
    spread = {} if case == "ellipsoid" else {"radius_pd": 0.1, "radius_pd_n": 10}
    return direct.call_kernel(kernel, spread)


CLIENTS = clblast, clfft, halide, libgpuarray, opencv, pyopencl, sasmodels

if __name__ == "__main__":
    client = {f.__name__: f for f in CLIENTS}[sys.argv[1]]
    np.asarray(client(sys.argv[2], sys.argv[3] == "card"), "f8").tofile("out")
