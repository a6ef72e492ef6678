// RUN: for level in -O0 -O1 -O2 -O3; do clover-spirv $level -DSTEP=3 %s -o %t.spv && \
// RUN:   spirv-val %t.spv && spirv-opt -O %t.spv -o %t.opt.spv && \
// RUN:   spirv-dis %t.spv | not grep -E 'Import$.*%%next|"next" Import|OpLoopMerge|OpGroupDecorate' && \
// RUN:   clover-run %t.opt.spv k 4,0 1,1 | FileCheck %s || exit; done
// CHECK: v = 4 18
// CHECK: w = 5 1

// Its body must not be lost.
inline int next(int x) { return x + STEP; }
// These share their attributes, which invites a decoration group.
int first(const global int *restrict p) { return p[0]; }
int second(const global int *restrict p) { return p[1]; }

kernel void k(global int *v, global int *w) {
  int sum = 0;
#pragma unroll 8
  for (int i = 0; i < first(v); i++)
    sum += next(i);
  v[1] = sum;
  // In the source, this block comes before its dominator.
  goto start;
finish:
  w[0] = sum;
  return;
start:
  sum = first(v) + second(w);
  goto finish;
}

// spirv-opt folds this switch, and builds the vectors with OpCompositeConstruct.
// RUN: for level in -O0 -O1 -O2; do clover-spirv $level -DSTEP=3 %s -o - | spirv-opt -O - -o %t.opt.spv && \
// RUN:   clover-run %t.opt.spv choose 1,2,3,4 1 | grep -x 'v = 4 3 2 1' || exit; done
kernel void choose(global int *v, int reverse) {
  int4 forward = vload4(0, v), backward = (int4)(v[3], v[2], v[1], v[0]);
  int state = 1;
  switch (state) {
  case 0:
    return;
  case 1:
    vstore4(reverse ? backward : forward, 0, v);
  }
}

// RUN: clover-spirv --spirv-version=1.0 -DSTEP=1 %s -o - | spirv-dis - | grep 'Version: 1.0'
// RUN: rm %t.spv && not clover-spirv %s -o %t.spv && test ! -e %t.spv

// RUN: echo 'kernel void k() { int idle; }' > %t.cl
// RUN: not clover-spirv -Wall -Werror %t.cl -o %t.spv 2>&1 | grep "error: unused variable 'idle'"
// RUN: clover-spirv -Wall -w %t.cl -o %t.spv 2>&1 | count 0
// RUN: clover-spirv -Werror -Wno-clover-mesa %t.cl -o %t.spv 2>&1 | count 0

// RUN: rm -rf %t.d && mkdir -p "%t.d/in/sub dir" && cp %s "%t.d/in/sub dir/good.cl" && echo x > %t.d/in/bad.cl
// RUN: not clover-spirv -DSTEP=1 %t.d/in -o %t.d/out | grep -x '1 converted, 1 failed'
// RUN: spirv-val "%t.d/out/sub dir/good.spv"
