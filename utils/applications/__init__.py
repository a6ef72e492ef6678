"""The programs that run-applications.py knows."""

from . import darktable, gegl, hashcat, leela_zero, libraries, openmm, video

APPLICATIONS = [libraries.CLBLAST, libraries.CLFFT, darktable.DARKTABLE,
                video.FFMPEG, gegl.GEGL, hashcat.HASHCAT, leela_zero.LEELA_ZERO,
                libraries.OPENCV, openmm.OPENMM, libraries.PYOPENCL, video.X264]
