// A sum for each group, in a local argument.
// RUN: %python -m planted %s
// LAUNCH: k(zeros(2), ints(range(250)), Int(250), Local(512), Local(512),
//           items=256, group=128) == POCL
kernel void k(global int *out, global int *in, int count, local int *sums,
              local int *other) {
  int i = get_local_id(0), size = get_local_size(0), id = get_global_id(0);
  other[i] = 0;
  if (id < count || MISTAKE == 1)
    sums[i] = in[id]; // 1 index
  else if (MISTAKE != 2)
    sums[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int step = MISTAKE == 3 ? size : size / 2; step > 0; step /= 2) {
    if (i < step) {
      sums[i] += sums[i + step]; // 3 index, 5 race
      if (MISTAKE == 4)
        barrier(CLK_LOCAL_MEM_FENCE); // 4 barrier
    }
    // The last steps are within one wavefront, which does not order them.
    if (MISTAKE != 5 || step > 16)
      barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (i == 0)
    out[MISTAKE == 6 ? 0 : get_group_id(0)] = sums[0]; // 2 uninitialized, 6 race
}
