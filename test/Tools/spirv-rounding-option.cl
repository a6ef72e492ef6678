// RUN: clover-spirv %s -o %t.spv 2>&1 | count 0
// RUN: clover-spirv -cl-fp32-correctly-rounded-divide-sqrt %s -o %t.spv 2>&1 | FileCheck %s
// RUN: clover-spirv -w -cl-fp32-correctly-rounded-divide-sqrt %s -o %t.spv 2>&1 | count 0
// CHECK: warning: SPIR-V cannot record -cl-fp32-correctly-rounded-divide-sqrt
kernel void k(global float *v) { v[0] /= v[1]; }
