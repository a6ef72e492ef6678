// RUN: %execute %s

kernel void fused(global float *v, float a, float b) {
  v[get_global_id(0)] = fma(v[get_global_id(0)], a, b);
}

// Unfused, the first would be 0.
// LAUNCH: fused(floats([1 + 2**-12, 3]), Float(1 + 2**-12), Float(-1 - 2**-11), items=2)
//   == {0: [2**-24, 2 + 2**-12]}

// A product of zero is added like any other, and one that underflows keeps its sign.
// LAUNCH: fused(floats([-0.0, -2**-100]), Float(2**-100), Float(0), items=2) == {0: [0.0, -0.0]}
