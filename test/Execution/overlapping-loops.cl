// Loads move above stores, and loops are unrolled ahead. Each work-item has a
// row, with its own count of rounds and its own distance between two pointers.
// RUN: %execute %s --not-on-mesa

#define ROW(p) (p + 64 * get_global_id(0) + 16)
#define DISTANCE ((int)get_global_id(0) % 9 - 4)
#define ROUNDS ((int)get_global_id(0) / 9)

// LAUNCH: recurrence(ints(range(64 * 126)), items=126) == POCL
kernel void recurrence(global int *p) {
  global int *in = ROW(p), *out = in + DISTANCE;
  for (int i = 0; i < ROUNDS; i++)
    out[i] = 3 * in[i] - in[i + 1];
}

// LAUNCH: in_a_row(ints(range(64 * 9)), items=9) == POCL
kernel void in_a_row(global int *p) {
  global int *in = ROW(p), *out = in + DISTANCE;
#pragma unroll
  for (int i = 0; i < 11; i++)
    out[i] = 3 * in[i] + i;
}

// LAUNCH: vectors(ints(range(256 * 126)), items=126) == POCL
kernel void vectors(global int4 *p) {
  global int4 *in = ROW(p), *out = in + DISTANCE;
  for (int i = ROUNDS; i != 0; i--)
    out[i] = in[i].yzwx + i;
}

// These overlap in part.
// LAUNCH: unaligned(ints(range(64 * 9)), items=9) == POCL
kernel void unaligned(global int *p) {
  global int *in = ROW(p), *out = in + DISTANCE;
  vstore4(vload4(0, in) + 1000, 0, out);
  vstore4(vload4(1, in) * 3, 1, out);
}

// LAUNCH: strides(ints(range(64 * 126)), zeros(126), items=126) == POCL
kernel void strides(global int *p, global int *sums) {
  int sum = 0, last = 0, stride = DISTANCE + 5;
  for (int i = 0; i < 3 * ROUNDS; i += stride) {
    sum = 3 * sum + last;
    last = ROW(p)[i];
  }
  sums[get_global_id(0)] = sum ^ last;
}
