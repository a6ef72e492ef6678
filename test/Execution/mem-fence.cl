// RUN: %execute %s

kernel void publish(global int *data, volatile global int *ready) {
  data[0] = 42;
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  ready[0] = 1;
}

// LAUNCH: publish(zeros(1), zeros(1)) == {0: [42], 1: [1]}

// RUN: %clover -S %s -o - | FileCheck %s
// CHECK: MEM_RAT{{.*}} ACK
// CHECK: WAIT_ACK
// CHECK: MEM_RAT
