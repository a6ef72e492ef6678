"""How to compile and launch the kernels of real programs."""
