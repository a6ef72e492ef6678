// RUN: %execute %s

kernel void permute(global float16 *v, global const uint16 *order) {
  size_t i = get_global_id(0);
  v[i] = shuffle(v[i], order[i]);
}

// LAUNCH: permute(floats(range(16)), uints([i * 7 for i in range(16)]))
//   == {0: [i * 7 % 16 for i in range(16)]}
