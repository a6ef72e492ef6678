// RUN: %execute %s --not-on-mesa

kernel void compact(global const int *in, global int *out, volatile global int *count) {
  int v = in[get_global_id(0)];
  if (v > 0)
    out[atomic_inc(count)] = v;
}

// LAUNCH: compact(ints([7, -1, 0] * 1000), zeros(1001), zeros(1), items=3000)
//   == {1: [7] * 1000 + [0], 2: [1000]}
