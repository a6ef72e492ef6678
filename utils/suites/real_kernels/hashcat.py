"""Has hashcat's kernels pick the word that has a known digest."""

import ctypes
import hashlib
import struct
from base64 import b64decode
from collections.abc import Mapping

from host import opencl, remote
from host.corpus import Source, unpacked
from host.opencl import Buffer

MODES = ["00000", "00100", "01000", "01400", "01700", "03200"]
WORDS = [b"Password", b"passwor", b"password", b"passwords"]
RIGHT = 2
BCRYPT_SALT = b"abcdefghijklmnopqrstuu"
BCRYPT_COST = 4
# Python's MD4 depends on how OpenSSL is set up. This is "password" in NTLM.
NTLM = bytes.fromhex("8846f7eaee8fb117ad06bdd830b7586c")


def sources() -> list[Source]:
    folder = unpacked("hashcat-data") / "usr/share/hashcat/OpenCL"
    macros = [
        "KERNEL_STATIC", f"INCLUDE_PATH={folder}", "XM2S(x)=#x",
        "M2S(x)=XM2S(x)", "VENDOR_ID=0x80000000", "DEVICE_TYPE=4",
        "LOCAL_MEM_TYPE=1", "VECT_SIZE=1", f"FIXED_LOCAL_SIZE={len(WORDS)}",
        "DGST_ELEM=4", *(f"DGST_R{n}={n}" for n in range(4))]
    return [Source(path, [f"-D{macro}" for macro in macros]) for mode in MODES
            for path in sorted(folder.glob(f"m{mode}[-_]*.cl"))]


def bcrypt_words(text: bytes) -> tuple[int, ...]:
    letters = bytes([*range(65, 91), *range(97, 123), *range(48, 58)])
    usual = text.translate(bytes.maketrans(b"./" + letters, letters + b"+/"))
    return struct.unpack_from(">4I", b64decode(usual + b"=="))


def known_digest(mode: str) -> tuple[int, ...]:
    """Returns the four words of it that the kernel compares."""
    word = WORDS[RIGHT]
    if mode == "03200":
        crypt = ctypes.CDLL("libcrypt.so.1").crypt
        crypt.restype = ctypes.c_char_p
        setting = b"$2b$%02d$%s" % (BCRYPT_COST, BCRYPT_SALT)
        return bcrypt_words(crypt(word, setting)[len(setting):])
    if mode == "01700":
        words = struct.unpack(">16I", hashlib.sha512(word).digest())
        return words[15], words[14], words[7], words[6]
    order, digest = {"00000": ("<", hashlib.md5(word).digest()),
                     "00100": (">", hashlib.sha1(word).digest()),
                     "01000": ("<", NTLM),
                     "01400": (">", hashlib.sha256(word).digest())}[mode]
    return struct.unpack_from(f"{order}4I", digest)


def crack(binary: bytes, mode: str) -> list[int]:
    """Returns the number of matches, and the first one's word."""
    def room() -> Buffer:
        return Buffer("I", bytes(1 << 15))

    passwords = b"".join(struct.pack("256sI", w, len(w)) for w in WORDS)
    temporaries, matches, count = 4, 14, 19
    arguments = [Buffer("I", passwords), *(room() for _ in range(23))]
    arguments[6:14] = [Buffer.of("i", [-1])] * 8
    arguments[15] = Buffer.of("I", known_digest(mode))
    arguments[17] = Buffer.of("I", [*bcrypt_words(BCRYPT_SALT), *[0] * 256])
    arguments.append(Buffer("I", struct.pack(
        "11I2Q", 0, 0, 0, 0, 0, 1 << BCRYPT_COST, 1, 1, 0, 0, 0, 0,
        len(WORDS))))

    program = opencl.Device().build(binary)
    for step in ("init", "loop", "comp") if mode == "03200" else ("sxx",):
        launch = opencl.Launch(program, f"m{mode}_{step}", arguments,
                               [len(WORDS)], [len(WORDS)])
        launch.run()
        arguments[temporaries] = launch.read(temporaries)
    return [launch.read(index).values()[0] for index in (count, matches)]


def run(source: Source, binary: bytes,
        environment: Mapping[str, str]) -> dict[str, bool]:
    if not source.path.match("*_a0-pure.cl") and "03200" not in source.path.name:
        return {}
    found = remote.call_in(environment, crack, binary, source.path.name[1:6])
    return {"the digest": found == [1, RIGHT]}
