// RUN: not %clover %s -o %t 2>&1 | FileCheck %s
// RUN: not %clover -fplugin-arg-clover-no-checks %s -o %t 2>&1 | FileCheck %s
// RUN: not ls %t
// CHECK: error: kernel 'k' has 65536 bytes of local memory{{.*}} cypress has 32768
kernel void k(global int *out) {
  local int tile[16384];
  tile[get_local_id(0)] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  *out = tile[*out];
}
