// RUN: %execute %s --roundings

kernel void k(global float *o) {
  o[0] = o[1] / o[2];
  o[3] = sqrt(o[4]);
}

// LAUNCH: [k(floats([0, x, y, 0, x]), ulps=2.5) == {0: [x / y, x, y, sqrt(x), x]}
//   for x, y in [(2e38, 1e38), (3e38, -3.1e38), (1e-30, 2e-38), (7., 3.), (0., 5.)]]
