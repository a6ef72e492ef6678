// The binaries beside it are never rebuilt.
kernel void early(global int *out, global int *in) { out[get_global_id(0)] = *in; }

kernel void late(global int *out) {
  out[get_global_id(0)] = 1;
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[get_global_id(0)] = out[get_global_id(0) & ~1];
}
