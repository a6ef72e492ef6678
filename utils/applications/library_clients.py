"""Calls a library on the card, or works out the same on the host.

usage: python3 -m applications.library_clients LIBRARY CASE card|host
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


if __name__ == "__main__":
    client = {f.__name__: f for f in (clblast, clfft, opencv, pyopencl)}[sys.argv[1]]
    np.asarray(client(sys.argv[2], sys.argv[3] == "card"), "f8").tofile("out")
