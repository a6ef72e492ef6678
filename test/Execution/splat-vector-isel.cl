// RUN: %execute %s

kernel void header(global uint *out, global uint *in) {
  uint4 v = (uint4)(get_local_id(0));
  if (in[0]) { v += vload4(0, in); in[9] = 1; }
  out[0] = v.x;
  out[1] = 0;
}

// LAUNCH: header(uints([9, 9]), uints([5] + [0] * 9)) == {0: [5, 0], 1: [5] + [0] * 8 + [1]}
