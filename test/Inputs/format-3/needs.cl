// The source of needs.bin and needs.s, which are never rebuilt.
kernel void rereads(global int *p) {
  p[get_global_id(0)] += 10;
  barrier(CLK_GLOBAL_MEM_FENCE);
  p[2 + get_global_id(0)] = p[1 - get_global_id(0)];
}

__attribute__((reqd_work_group_size(2, 1, 1)))
kernel void crowds(global int *p, int n) {
  int a[80];
  for (int i = 0; i < n; i++)
    a[i] = i * get_global_id(0);
  p[get_global_id(0)] = a[n / 2];
}
