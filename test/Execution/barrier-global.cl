// RUN: %execute %s --not-on-mesa

kernel void k(global int *o) {
  int i = get_local_id(0);
  o[i] = i;
  barrier(CLK_GLOBAL_MEM_FENCE);
  o[i + 64] = o[i ^ 1];
}

// LAUNCH: k(zeros(128), items=64, group=64)
//   == {0: [*range(64)] + [i ^ 1 for i in range(64)]}
