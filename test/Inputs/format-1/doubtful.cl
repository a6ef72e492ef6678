// The source of doubtful.bin, which the first release wrote for cypress.
kernel void barriers(global int *p) {
  local int shared[64];
  int i = get_local_id(0);
  shared[i] = p[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  p[i] = shared[i ^ 1];
}

kernel void divides(global uint *p, uint by) { *p /= by; }

kernel void mixes(global int *p, global int *q) {
  *p = 1;
  atomic_add(q, 2);
}

__attribute__((reqd_work_group_size(256, 1, 1)))
kernel void crowds(global int *p, int n) {
  int a[80];
  for (int i = 0; i < n; i++)
    a[i] = i * get_global_id(0);
  p[get_global_id(0)] = a[p[0]];
}
