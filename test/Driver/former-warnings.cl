// RUN: %clover %s -o %t 2>&1 | FileCheck -DLEVEL=warning %s
// RUN: clover-spirv %s -o %t 2>&1 | FileCheck -DLEVEL=warning %s
// RUN: not %clover -Werror %s -o %t 2>&1 | FileCheck -DLEVEL=error %s
// RUN: not clover-spirv -Werror %s -o %t 2>&1 | FileCheck -DLEVEL=error %s
// CHECK: [[LEVEL]]: incompatible pointer types
// CHECK: [[LEVEL]]: chained comparison
kernel void k(global float *out) {
  global float2 *pairs = out;
  *pairs = 0 < *out < 1;
}
