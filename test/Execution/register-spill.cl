// RUN: %execute %s --not-on-mesa
// RUN: %execute %s --not-on-mesa --chips=cypress --no-spir --flags='-mllvm -amdgpu-clover-gprs=5'

// It spills, a dword to a dword, and the rounds use the same places again.
// RUN: %clover -Wno-clover-mesa %s -o %t -Rpass-analysis=kernel-resource-usage 2>&1 | FileCheck %s
// CHECK: remark: ring: {{.*}} {{[12]?[0-9]{3} }}bytes of scratch
// CHECK: remark: rounds: {{.*}} {{[12]?[0-9]{3} }}bytes of scratch

#define EACH _Pragma("unroll") for (int j = 0; j < 130; j++)
#define ROUND EACH s[j] = s[j] * s[(j + 1) % 130] + 2 * j + 1;

kernel void ring(global uint4 *state, int count) {
  uint4 s[130];
  EACH s[j] = state[j];
  while (count-- > 0) ROUND
  EACH state[j] = s[j];
}

kernel void rounds(global uint4 *state) {
  uint4 s[130];
  EACH s[j] = state[j];
  ROUND ROUND ROUND ROUND ROUND ROUND
  EACH state[j] = s[j];
}

// LAUNCH: ring(uints(noise(520, 0, 2**32 - 1)), Int(3)) == POCL
// LAUNCH: rounds(uints(noise(520, 0, 2**32 - 1))) == POCL
