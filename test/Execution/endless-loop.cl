// RUN: %execute %s --not-on-mesa

kernel void trap_on_error(volatile global int *state, int failed) {
  if (failed)
    for (;;) state[0]++;
  state[1] = 1;
}

// LAUNCH: trap_on_error(zeros(2), Int(0)) == {0: [0, 1]}

// RUN: env R600_CLOVER_TIMEOUT=0.2 not clover-run %s trap_on_error 0,0 1 2>&1 | FileCheck %s
// CHECK: kernel 'trap_on_error': {{.*}}the kernel ran for over 0.2 s
