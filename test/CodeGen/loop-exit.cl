// On Evergreen, a loop's last clause also breaks, if its condition has an opposite.
// RUN: %clover %s -o %t && clover-objdump %t | FileCheck %s
// RUN: %clover %s -mcpu=cayman -o %t && clover-objdump %t | not grep ALU_BREAK
// RUN: %execute %s

// CHECK-LABEL: kernel counted
// CHECK: ALU_BREAK
// CHECK: PRED_SET{{.*}} UPDATE_EXEC UPDATE_PRED
// CHECK-NOT: JUMP
// CHECK: LOOP_END
// LAUNCH: counted(ints([1, 3, 4, 5]), items=4) == {0: [4, 4, 13, 13]}
kernel void counted(global int *v) {
  int limit = v[get_global_id(0)], x = 1;
  do
    x = 3 * x + 1;
  while (x <= limit);
  v[get_global_id(0)] = x;
}

// With a NaN, neither x > y nor y >= x holds.
// LAUNCH: ordered(zeros(3), floats([1, 9, float("nan")]), items=3) == {0: [4, 1, 1]}
kernel void ordered(global int *rounds, global float *v) {
  float x = v[get_global_id(0)];
  int n = 0;
  do
    x *= 2, n++;
  while (x < 10);
  rounds[get_global_id(0)] = n;
}
