// The binary beside it is never rebuilt. It is for cayman, and has a twin of
// the first kernel. The second keeps the end of its array in a buffer.
kernel void reverse(global int *v, local int *tile, int count) {
  tile[count - 1 - get_local_id(0)] = v[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  v[get_global_id(0)] = tile[count - 4 + get_local_id(0)];
}

kernel void k(global int *v) {
  local int tile[8192];
  tile[8191 - get_local_id(0)] = v[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  v[get_global_id(0)] = tile[8191 - (get_local_id(0) ^ 1)] + 1;
}
