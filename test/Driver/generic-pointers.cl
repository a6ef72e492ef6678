// A pointer that is global in one round and local in the next is refused.
// DEFINE: %{cc} = %clover -cl-std=clc++2021 -Xclang -cl-ext=+__opencl_c_generic_address_space %s -o %t
// RUN: not %{cc} 2>&1 | FileCheck %s
// RUN: not %{cc} -O0 2>&1 | FileCheck %s
// CHECK: error: cannot tell whether this generic pointer leads to global, local or private memory

kernel void k(global int *out, local int *shared, int rounds) {
  int *p = out, *other = shared;
  for (int i = 0; i < rounds; i++) {
    p[i] += p[i + 1];
    int *last = p;
    p = other;
    other = last;
  }
}
