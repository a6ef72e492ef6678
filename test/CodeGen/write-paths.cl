// RUN: %clover -mcpu=cayman -w -S %s -o - | FileCheck %s

// Only the buffers that may be the one with the byte leave the fast path.
// CHECK-LABEL: .kernel apart
// CHECK-DAG:   MEM_RAT STORE_BYTE
// CHECK-DAG:   MEM_RAT STORE_DWORD {{.*}}.x___
// CHECK-DAG:   MEM_RAT STORE_DWORD {{.*}}.x___
// CHECK-DAG:   MEM_RAT_CACHELESS STORE_DWORD {{.*}}.xyzw
kernel void apart(global char *byte, global int2 *pair, global int4 *restrict own) {
  *byte = 1;
  *pair = 2;
  *own = 3;
}

// A record shares its cache line with the count that an atomic keeps.
// CHECK-LABEL: .kernel prints
// CHECK-NOT:   MEM_RAT_CACHELESS
kernel void prints(int n) { printf("%d\n", n); }
