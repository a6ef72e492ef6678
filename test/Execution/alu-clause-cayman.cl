// RUN: %execute %s

kernel void k(global float *o) { o[0] = sin(o[1]) + cos(o[2]); }

// LAUNCH: k(floats([0, 0.5, 1e6]), ulps=8) == {0: [sin(.5) + cos(1e6), .5, 1e6]}
