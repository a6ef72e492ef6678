// The code is right whichever way the card makes these guesses. Each compile is
// also held to all of the validator's rules.
// RUN: %execute %s --no-spir
// RUN: env R600_CLOVER_OTHERWISE=index-wrap,half-rounding,wide-shifts %execute %s \
// RUN:   --chips=cypress,cayman --no-spir

// Under Mesa the first buffer is at address 0, and with our driver near it.
kernel void backwards(global const int *in, global int *out, int back) {
  int i = get_global_id(0);
  out[i] = in[2047 - i] + in[back + 2000] + in[back + 2001];
}
// LAUNCH: backwards(ints(range(2048)), zeros(2048), Int(-2000), items=2048)
//   == {1: [2048 - i for i in range(2048)]}

kernel void halves(global const float *in, global half *out) {
  vstore_half(in[get_global_id(0)], get_global_id(0), out);
}
// LAUNCH: halves(floats([2049, 2051, 2049.5, -2050.9, 65519, 65520, -1e30, 2**-25,
//     3 * 2**-25, 2**-14 - 2**-25, -0.0, float("inf")]), zeros(12, "e"), items=12)
//   == {1: [2048, 2052, 2050, -2050, 65504, float("inf"), -float("inf"), 0, 2**-23, 2**-14,
//     -0.0, float("inf")]}

kernel void shifts(global int *out, int x, int count) {
  out[0] = x << count;
  out[1] = (uint)x >> count;
  out[2] = x >> count;
  out[3] = (long)x << count >> 32;
  out[4] = rotate(x, count);
}
// LAUNCH: shifts(zeros(5), Int(8), Int(33)) == {0: [16, 4, 4, 16, 16]}

kernel void arrays(global int *out, int at) {
  int a[8] = {0};
  a[at] = 5;
  a[at + 1] = a[2] + 1;
  out[0] = a[3];
  out[1] = a[at / 2 + 1];
}
// LAUNCH: arrays(zeros(2), Int(2)) == {0: [6, 5]}

// The arguments may be one buffer, so all of these take one path.
kernel void one_path(global int4 *wide, global short *narrow, global int *last) {
  *wide = (int4)(1, 2, 3, 4);
  narrow[1] = -2;
  ((global char *)narrow)[5] = 1;
  atomic_xchg(last, 7);
}
// LAUNCH: one_path(zeros(4), zeros(4, "h"), zeros(2))
//   == {0: [1, 2, 3, 4], 1: [0, -2, 256, 0], 2: [7, 0]}

// The first read must not leave the line in the cache.
kernel void rereads(global int *p, int to, int from) {
  p[to] = p[0] + 1;
  p[3] = p[from];
}
// LAUNCH: rereads(ints([4, 0, 0, 0]), Int(1), Int(1)) == {0: [4, 5, 0, 5]}
