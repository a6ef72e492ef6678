// RUN: %clover -w -Rpass-analysis=kernel-resource-usage %s -o %t 2>%t.log
// RUN: clover-objdump --no-disassembly %t | cat %t.log - | FileCheck %s
// CHECK: remark: k: [[GPRS:[0-9]+]] GPRs, [[STACK:[0-9]+]] stack entries, 256 bytes of LDS, [[SCRATCH:[1-9][0-9]*]] bytes of scratch
// CHECK: gprs [[GPRS]], stack [[STACK]], lds 256, scratch [[SCRATCH]]
kernel void k(global int *v) {
  volatile local int shared[64];
  int own[1024];
  for (int i = 0; i < v[0]; i++)
    own[i] = shared[i];
  *v = own[v[1]];
}
