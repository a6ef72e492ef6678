// RUN: %execute %s --no-spir
// The built-ins are right where an intermediate result overflows, also once the
// optimizer knows that it does.
kernel void of_longs(global long *x, global const long *y, global const long *z) {
  int i = get_global_id(0);
  x[i] = mad_sat(x[i], y[i], z[i]);
}
kernel void large_product(global int *p) { *p = mad_sat(max(*p, 65535), 65534, 15); }
kernel void wrapping_sum(global int *p) { *p = mad_hi(p[0], p[1], INT_MIN); }
kernel void greatest_exponent(global float *p) {
  p[0] = pown(p[0], INT_MAX);
  p[1] = rootn(p[1], INT_MAX);
}

// LAUNCH: of_longs(longs([-5, 0, 2, 2**32 - 1, -2**63]), longs([0, -1, 3, 2**32 - 1, 1]), longs([7, 0, 2**63 - 1, 24, -1]), items=5)
//   == {0: [7, 0, 2**63 - 1, 2**63 - 1, -2**63]}
// LAUNCH: [large_product(ints([x])) == {0: [2**31 - 1]} for x in (163756, 70000, 2)]
// LAUNCH: wrapping_sum(ints([-1, 1])) == {0: [2**31 - 1, 1]}
// LAUNCH: greatest_exponent(floats([3, 3]), ulps=16) == {0: [inf, 1]}
