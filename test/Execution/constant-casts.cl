// The front end leaves the cast of a constant vector unfolded inside another.
// RUN: %execute %s
// LAUNCH: k(zeros(2, "I"), Int(0)) == {0: [0x30003, 5]}
kernel void k(global uint *out, int n) {
  uint2 pairs[2];
  pairs[n] = (uint2)(as_uint((short2)3), 5);
  vstore2(pairs[n * n], 0, out);
}
