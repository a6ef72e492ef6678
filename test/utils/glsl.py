"""Runs a GLSL compute shader through Mesa's r600 driver, on the card.

The test is the shader's body. It has the storage buffers "given" and "result"
of 32-bit words, and these comments:

    // GIVEN: an expression for the list of words
    // RESULT: an expression for work-item i's word, in terms of g, the list
    // EXECUTES: opcodes that the card must have counted, and after
    //   "EXECUTES-cayman:" or "EXECUTES-cypress:" those for one chip
    // WITHIN: the tolerance, if the results are floats

"// TEXTURE" binds the given words as an 8 by 8 RGBA8 texture, and an image of
the same kind.

GLSL_LOADER is a command that runs Python with another release of Mesa, and
GLSL_ANY_CODE lets another compiler choose other opcodes.
"""

import ctypes
import math
import os
import random
import re
import shlex
import struct
import subprocess
import sys
import tempfile
from ctypes import byref, c_int, c_uint, c_void_p
from pathlib import Path

ITEMS = 128
HEADER = """#version 430
layout(local_size_x = 128) in;
layout(std430, binding = 0) buffer Given { uint given[]; };
layout(std430, binding = 1) buffer Result { uint result[]; };
#define i gl_LocalInvocationID.x
"""
EGL = ctypes.CDLL("libEGL.so.1")
EGL.eglGetProcAddress.restype = c_void_p


def call(name, *arguments, result=c_int):
    address = EGL.eglGetProcAddress(name.encode())
    return ctypes.CFUNCTYPE(result)(address)(*arguments)


def make_context():
    surfaceless, opengl, none = 0x31DD, 0x30A2, 0x3038
    display = c_void_p(call("eglGetPlatformDisplayEXT", surfaceless, None, None,
                            result=c_void_p))
    assert call("eglInitialize", display, None, None)
    call("eglBindAPI", opengl)
    version = (c_int * 7)(0x3098, 4, 0x30FB, 3, 0x30FD, 1, none)
    context = call("eglCreateContext", display, None, None, version,
                   result=c_void_p)
    assert context and call("eglMakeCurrent", display, None, None,
                            c_void_p(context))
    return call("glGetString", 0x1F01, result=ctypes.c_char_p).decode()


def generate(kind):
    name = c_uint()
    call(f"glGen{kind}", 1, byref(name))
    return name


def bind_textures(data):
    texture_2d, rgba8, rgba, read_write = 0x0DE1, 0x8058, 0x1908, 0x88BA
    for is_image in (True, False):
        texture = generate("Textures")
        call("glBindTexture", texture_2d, texture)
        call("glTexStorage2D", texture_2d, 1, rgba8, 8, 8)
        call("glTexSubImage2D", texture_2d, 0, 0, 0, 8, 8, rgba, 0x1401, data)
        call("glTexParameteri", texture_2d, 0x2801, 0x2601)
        if is_image:
            call("glBindImageTexture", 0, texture, 0, 0, 0, read_write, rgba8)


def run_shader(source, given, chip):
    renderer = make_context()
    # EGL falls back to software rendering without a word.
    assert f"AMD {chip.upper()}" in renderer, renderer
    print(call("glGetString", 0x1F02, result=ctypes.c_char_p).decode(), flush=True)
    program = call("glCreateShaderProgramv", 0x91B9, 1,
                   byref(ctypes.c_char_p((HEADER + source).encode())))
    log = ctypes.create_string_buffer(4096)
    call("glGetProgramInfoLog", program, len(log), None, log)
    assert b"error" not in log.value, log.value.decode()
    call("glUseProgram", program)

    storage, dynamic_read = 0x90D2, 0x88E9
    data = struct.pack(f"{len(given)}I", *given)
    for binding, contents in enumerate([data, bytes(4 * ITEMS)]):
        call("glBindBufferBase", storage, binding, generate("Buffers"))
        call("glBufferData", storage, ctypes.c_size_t(len(contents)), contents,
             dynamic_read)
    if "// TEXTURE" in source:
        bind_textures(data)
    call("glDispatchCompute", 1, 1, 1)
    call("glMemoryBarrier", -1)
    result = (c_uint * ITEMS)()
    call("glGetBufferSubData", storage, None, ctypes.c_size_t(4 * ITEMS), result)
    assert call("glGetError") == 0
    return list(result)


def comment(source, name):
    found = re.findall(rf"^// {name}:(.*\n(?://   .*\n)*)", source, re.MULTILINE)
    return " ".join(found).replace("\n//", " ")


def check(source, chip):
    generator = random.Random(1)
    words = vars(math) | {
        "pow": pow, "random": generator,
        "bits": lambda x: struct.unpack("I", struct.pack("f", x))[0],
        "real": lambda x: struct.unpack("f", struct.pack("I", x))[0],
        "signed": lambda x: (x + 2**31) % 2**32 - 2**31,
        "noise": lambda count, limit=2**32: [
            generator.randrange(limit) for _ in range(count)]}
    given = words["g"] = eval(f"({comment(source, 'GIVEN')})", words)
    within = comment(source, "WITHIN")
    for i, found in enumerate(run_shader(source, given, chip)):
        wanted = eval(f"({comment(source, 'RESULT')})", words | {"i": i})
        assert (abs(words["real"](found) - wanted) <= float(within) if within
                else found == wanted % 2**32), f"{i}: {found}, not {wanted}"


def main(path, *chips):
    source = Path(path).read_text()
    for chip in chips:
        with tempfile.NamedTemporaryFile("r") as counters:
            subprocess.run(
                ["clover-vgpu", f"--chip={chip}",
                 *shlex.split(os.environ.get("GLSL_LOADER", "")),
                 sys.executable, __file__, "--child", path, chip], check=True,
                env=os.environ | {"R600_CLOVER_COUNTERS": counters.name,
                                  "MESA_SHADER_CACHE_DISABLE": "true"})
            executed = set(counters.read().split())
        wanted = set(comment(source, "EXECUTES").split()
                     + comment(source, f"EXECUTES-{chip}").split())
        assert wanted and (wanted <= executed or "GLSL_ANY_CODE" in os.environ), (
            chip, wanted - executed, {name for name in executed if name[0] > "9"})


if __name__ == "__main__":
    if sys.argv[1] == "--child":
        check(Path(sys.argv[2]).read_text(), sys.argv[3])
    else:
        main(*sys.argv[1:])
