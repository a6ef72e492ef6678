// A group of one wavefront needs no barrier, but its accesses stay in order.
// RUN: %execute %s
// RUN: %clover %s -o %t && clover-objdump %t | FileCheck %s --implicit-check-not=GROUP_BARRIER

// CHECK-COUNT-2: LDS_WRITE_REL
// CHECK: LDS_READ2_RET
// LAUNCH: k(ints(i * i for i in range(4 * 96)), items=96, group=32) == POCL
__attribute__((reqd_work_group_size(32, 1, 1)))
kernel void k(global int4 *v) {
  local int4 shared[32];
  int i = get_local_id(0);
  shared[i] = v[get_global_id(0)];
  for (int step = 16; step != 0; step /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (i < step)
      shared[i] -= shared[i + step].wxyz;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  v[get_global_id(0)] = shared[31 - i];
}
