// LLVM's SPIR-V back end gets these wrong, in modules that are valid.

// RUN: for level in -O0 -O2; do clover-spirv $level %s -o %t.spv && \
// RUN:   spirv-dis %t.spv | FileCheck --check-prefix=TEXT %s && \
// RUN:   %clover -O0 %t.spv -o %t && \
// RUN:   (clover-run %t unaligned 0,0,0 1,2,3,4,5,6,7,8,9,10,11,12,13 && \
// RUN:    clover-run %t move 1,2,3,4,5 3 && \
// RUN:    clover-run %t zeros 2,5) | FileCheck %s || exit; done

// TEXT: OpDecorate %fill{{.*}} Alignment 16
// TEXT-LABEL: %move = OpFunction
// TEXT-NOT: OpCopyMemory
// TEXT: OpFunctionEnd

// The bytes 2 to 13, as little-endian ints.
// CHECK: to = 84148994 151521030 218893066
kernel void unaligned(global int *to, global char *from) {
  __builtin_memcpy(to, from + 1, 12);
}

// CHECK: v = 1 1 2 3 5
kernel void move(global int *v, int count) {
  __builtin_memmove(v + 1, v, count * sizeof(int));
}

// CHECK: v = 2 0
kernel void zeros(global int *v) {
  int4 table[6] = {0};
  table[v[0]] = 1;
  v[1] = table[v[1]].w;
}

// The optimizer makes such integers of a struct's padding. Their stores would
// be widened.
// RUN: not clover-spirv -DODD %s -o %t.spv 2>&1 | grep 'no integer of 24 bits'
#ifdef ODD
kernel void odd(global int *v) { v[0] = (_BitInt(24))v[0] / (_BitInt(24))v[1]; }
#endif
