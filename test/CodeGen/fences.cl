// RUN: %clover %s -o %t && clover-objdump %t | FileCheck %s
// RUN: %clover -mcpu=cayman -O0 %s -o %t && clover-objdump %t | FileCheck %s

// CHECK-LABEL: release
// CHECK: MEM_RAT
// CHECK: WAIT_ACK
// CHECK: LDS_WRITE
kernel void release(global int *data, volatile local int *flag) {
  data[get_global_id(0)] = 42;
  mem_fence(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
  *flag = 1;
}

// CHECK-LABEL: local_first
// CHECK: LDS_WRITE
// CHECK: MEM_RAT
kernel void local_first(global int *flag, local int *data, int x) {
  data[x * x * x] = 42;
  write_mem_fence(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
  *flag = 1;
}

// CHECK-LABEL: acquire
// CHECK: VFETCH {{.*}}FORMAT:32 REREAD
// CHECK: VFETCH {{.*}}FORMAT:32 REREAD
// CHECK: TC
// CHECK: VFETCH {{.*}}FORMAT:32_32{{$}}
kernel void acquire(volatile global int *flag, global int2 *data, global int2 *out) {
  int seen = flag[flag[get_global_id(0)] % 7];
  read_mem_fence(CLK_GLOBAL_MEM_FENCE);
  *out = *data * seen;
}

// CHECK-LABEL: local_flag
// CHECK: LDS_READ_RET
// CHECK: VFETCH
kernel void local_flag(volatile local int *flag, global int *data) {
  int seen = *flag;
  read_mem_fence(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE);
  data[1] = data[0] + seen;
}
