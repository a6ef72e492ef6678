// RUN: rm -rf %t && mkdir -p "%t/my dir" && cd %t
// RUN: echo '#define BASE 40' > "my dir/base.h"
// DEFINE: %{cc} = %clover -I "my dir" -DMORE=2 -Werror %s
// DEFINE: %{check} = k zeros:1 | FileCheck %s
// CHECK: v = 42
#include "base.h"
kernel void k(global float *v) { *v = fmax(BASE + MORE, *v); }
kernel void by_pointer(global float *v) { *v = vload2(0, v).y; }

// One input gives the same bytes, however it is asked for.
// RUN: %{cc} && %{cc} -c && %{cc} -o - > piped && cmp a.out options.o && cmp a.out piped
// RUN: %{cc} -pipe -o again && cmp a.out again
// RUN: %{cc} -fno-integrated-cc1 -o apart && cmp a.out apart
// RUN: %{cc} -save-temps -o saved && cmp a.out saved
// RUN: %clover options.cli -o preprocessed && cmp a.out preprocessed

// RUN: for option in -O0 -O1 -O2 -O3 -Os -g -flto -cl-opt-disable -cl-fast-relaxed-math \
// RUN:   -cl-std=CL1.1 -cl-std=CL3.0 -cl-mad-enable -ffunction-sections; do \
// RUN:   %{cc} $option -o out && clover-run out %{check} || exit; done

// RUN: %{cc} -E | FileCheck --check-prefix=EXPANDED %s
// EXPANDED: fmax(40 + 2, *v)
// RUN: %{cc} -S -o - | FileCheck --check-prefix=ASSEMBLY %s
// ASSEMBLY: k:
// ASSEMBLY: MAX_DX10
// RUN: not %{cc} -fdenormal-fp-math=ieee -o out 2>&1 | grep "ignoring '-fdenormal-fp-math=ieee'"
// RUN: %{cc} -S -emit-llvm -o - | FileCheck --check-prefix=IR %s
// IR: target triple = "r600-clover"
// IR: define {{.*}}amdgpu_kernel void @k(
// RUN: %{cc} -c -emit-llvm -o k.bc && %clover k.bc -o out && clover-run out %{check}
// RUN: %{cc} -MD -o made && FileCheck --check-prefix=DEPENDS %s < made.d
// DEPENDS: made:
// DEPENDS: my\ dir/base.h

// RUN: rm out && not %clover %s -o out && test ! -e out
