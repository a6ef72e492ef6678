// RUN: clang -target r600-clover -print-target-triple | FileCheck %s
// RUN: %clover %s -o %t.short && clang -target r600-clover-unknown %s -o %t.long
// RUN: cmp %t.short %t.long
// CHECK: r600-clover

// An operating system would move the arguments.
// RUN: not clang -target r600-clover-mesa3d %s -o %t 2>&1 | FileCheck --check-prefix=BAD %s
// RUN: not clang -target r600-clover-amdhsa %s -o %t 2>&1 | FileCheck --check-prefix=BAD %s
// RUN: not clang -target amdgcn-clover %s -o %t 2>&1 | FileCheck --check-prefix=BAD %s
// BAD: is not a Clover target; use r600-clover

// Other triples give what Debian's Clang gives. With assertions, the default is
// to keep the names of values, which GCN's metadata lists.
// RUN: clang -target r600 -mcpu=cypress -fno-ident -c %s -o %t.ours
// RUN: %stock_clang -target r600 -mcpu=cypress -fno-ident -c %s -o %t.stock
// RUN: cmp %t.ours %t.stock
// RUN: clang -target amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib -fdiscard-value-names -fno-ident -c %s -o %t.ours
// RUN: %stock_clang -target amdgcn-amd-amdhsa -mcpu=gfx900 -nogpulib -fdiscard-value-names -fno-ident -c %s -o %t.stock
// RUN: cmp %t.ours %t.stock
kernel void k(global int *v, int n) { v[n] = v[0] * 3; }
