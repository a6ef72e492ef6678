// RUN: %execute %s

kernel void overflowed(global const float4 *v, global int4 *flag) {
  size_t i = get_global_id(0);
  flag[i] = isinf(v[i]);
}

// LAUNCH: overflowed(floats([1, inf, -inf, nan]), zeros(4)) == {1: [0, -1, -1, 0]}
