kernel void k(global uint *sums, const global uint *in) {
  local uint partial[256];
  int i = get_local_id(0);
  partial[i] = in[get_global_id(0)];
  for (int step = get_local_size(0) / 2; step > 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < step)
      partial[i] += partial[i + step];
  }
  if (i == 0)
    sums[get_group_id(0)] = partial[0];
}
