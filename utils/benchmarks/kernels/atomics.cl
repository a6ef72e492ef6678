kernel void k(global uint *histogram, const global uint *in) {
  local uint bins[256];
  int i = get_local_id(0);
  bins[i] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint word = in[get_global_id(0)];
  for (int shift = 0; shift < 32; shift += 8)
    atomic_inc(&bins[word >> shift & 255]);
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&histogram[i], bins[i]);
}
