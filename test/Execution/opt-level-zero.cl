// RUN: %execute %s --flags=-O0

int next(int x) { return x + 1; }
kernel void bump(global int *v) {
  v[0] = next(v[0]);
}

// LAUNCH: bump(ints([41])) == {0: [42]}
