// RUN: %clover %s -o %t 2>&1 | FileCheck --check-prefix=WARNS --implicit-check-not=warning: %s
// RUN: %clover %s -o %t -fplugin-arg-clover-no-checks 2>&1 | FileCheck --check-prefix=WARNS --implicit-check-not=warning: %s
// RUN: %clover %s -o %t -Werror -Wno-clover-mesa
// WARNS: warning: kernel 'ticket' needs results of global atomics, so Mesa will not list it
// WARNS: warning: kernel 'greet' needs {{.*}}printf
// WARNS: warning: kernel 'width' needs images

// RUN: not %mesa %load %t --kernel ticket 2>&1 | FileCheck --match-full-lines %s
// CHECK: kernels: first last
// CHECK: clCreateKernel gave error -46
// RUN: %load %t | grep -x 'kernels: first ticket greet width last'

// The others get their own registers and LDS, though the list has gaps.
// RUN: %execute %s --flags=-Wno-clover-mesa --chips=cypress,cayman
// LAUNCH: [first(zeros(1)) == {0: [1]}, last(ints(range(64)), items=64, group=64) == {0: range(63, -1, -1)}]
kernel void first(global int *v) { *v = 1; }
kernel void ticket(global int *v) { v[1] = atomic_inc(v); }
kernel void greet() { printf("%d\n", 1); }
kernel void width(global int *v, read_only image2d_t i) { *v = get_image_width(i); }
kernel void last(global int *v) {
  local int all[64];
  all[get_local_id(0)] = v[get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  v[get_local_id(0)] = all[63 - get_local_id(0)];
}
