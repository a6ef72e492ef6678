"""Random kernels with one right result, and a way to get it from the host."""
