// RUN: %execute %s

kernel void widen(global const long *in, global long3 *out) {
  out[0] = vload3(0, in);
}

// LAUNCH: widen(longs([1 << 40, -2, 3]), zeros(4, "q")) == {1: [1 << 40, -2, 3, None]}
