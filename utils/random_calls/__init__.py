"""Random sequences of OpenCL calls, beside a plain model of the bytes."""
