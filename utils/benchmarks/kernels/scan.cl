kernel void k(global uint *out, const global uint *in) {
  local uint sums[256];
  int i = get_local_id(0);
  uint own = in[get_global_id(0)];
  for (int step = 1; step < get_local_size(0); step *= 2) {
    sums[i] = own;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i >= step)
      own += sums[i - step];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  out[get_global_id(0)] = own;
}
