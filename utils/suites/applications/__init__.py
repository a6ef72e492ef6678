"""The programs that run-applications.py knows."""

from . import darktable, gegl, hashcat, leela_zero, libraries, openmm, ufo, video

APPLICATIONS = [libraries.CLBLAST, libraries.CLFFT, darktable.DARKTABLE,
                video.FFMPEG, gegl.GEGL, libraries.HALIDE, hashcat.HASHCAT,
                leela_zero.LEELA_ZERO, libraries.LIBGPUARRAY, libraries.OPENCV,
                openmm.OPENMM, libraries.PYOPENCL, libraries.SASMODELS, ufo.UFO,
                video.X264]
