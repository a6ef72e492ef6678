// The binary beside it has the probes that format 2 has too. It is never rebuilt.
kernel void shift(global int *v) {
  v[get_global_id(0)] = v[get_global_id(0) + 1];
}
kernel void agree(global int *flag) { *flag = 1; }
