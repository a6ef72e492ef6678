// RUN: %execute %s

kernel void scrub(global float *v) {
  size_t i = get_global_id(0);
  if (!isfinite(v[i]))
    v[i] = 0.0f;
}

// LAUNCH: scrub(floats([1, inf, -inf, nan, -3e38]), items=5) == {0: [1, 0, 0, 0, -3e38]}
