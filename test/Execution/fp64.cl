// RUN: %execute %s --roundings --chips=cypress,cayman --not-on-mesa

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
kernel void scale_add(global double *y, global const double *x, double a) {
  y[get_global_id(0)] += a * x[get_global_id(0)];
}

// LAUNCH: scale_add(doubles([1, 2**-1060]), doubles([2**-40, 2**-1070]), Double(3), items=2)
//   == {0: [1 + 3 * 2**-40, 2**-1060 + 3 * 2**-1070]}

// RUN: not %clover -mcpu=barts %s -o %t 2>&1 | FileCheck %s
// CHECK: error: {{.*}}double
