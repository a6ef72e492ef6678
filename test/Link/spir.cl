// RUN: for clang in %oldest_clang %stock_clang; do for triple in spir spir64; do for level in -O0 -O3; do \
// RUN:   $clang -cc1 -triple $triple $level -finclude-default-header -emit-llvm-bc %s -o %t.bc && \
// RUN:   clover-run --options="-x spir -spir-std=1.2" %t.bc k 3 range:9 zeros:4 > %t.out && \
// RUN:   FileCheck %s -DBYTES=$(test $triple = spir && echo 4 || echo 8) < %t.out || exit; done; done; done
// CHECK: = 3 12 21 [[BYTES]]
kernel void k(long n, const global float *in, global float *out) {
  for (long row = 0; row < n; row++)
    for (long column = 0; column < n; column++)
      out[row] += in[row * n + column];
  out[n] = sizeof(size_t);
}

// RUN: %stock_clang -cc1 -triple spir64 -finclude-default-header -emit-llvm-bc -DPOINTERS %s -o %t.bc
// RUN: clover-run --options="-x spir" %t.bc initial 1 | grep '= 116$'
#ifdef POINTERS
constant char *constant names[] = {"one", "two"};
kernel void initial(global char *c) { *c = *names[*c]; }
#endif

// RUN: %stock_clang -cc1 -triple spir -cl-std=CL2.0 -finclude-default-header -fdeclare-opencl-builtins -emit-llvm-bc -DGENERIC %s -o %t.bc
// RUN: clover-run --options='-x spir' %t.bc load zeros:1 range:4 | grep -F ' = (0,1,2,3)'
#ifdef GENERIC
kernel void load(global float4 *out, global float *in) { *out = vload4(0, in); }
#endif

// RUN: head -c 200 %t.bc > %t.cut.bc && not %clover %t.cut.bc -o %t 2>&1 | grep 'cannot read the IR'
