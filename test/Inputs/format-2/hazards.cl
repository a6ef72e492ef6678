// The source of hazards.bin and hazards.s, which the second release wrote for
// cayman.
kernel void arrays(global int *p, int at) {
  int a[8] = {0};
  a[at] = 5;
  a[at + 1] = a[2] + 1;
  p[0] = a[3];
  p[1] = a[at / 2 + 1];
}

kernel void pairs(global int *p, int at) {
  local int shared[2];
  shared[get_local_id(0)] = p[get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  p[get_local_id(0)] = shared[at] - shared[1 - at];
}

kernel void narrow(global half *p, float x) { vstore_half(x, 0, p); }

kernel void backwards(global const int *in, global int *out) {
  out[0] = in[4095 - get_global_offset(0)];
}

kernel void rereads(global int *p, int to, int from) {
  p[to] = p[0] + 1;
  p[3] = p[from];
}
