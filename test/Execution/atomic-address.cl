// RUN: %execute %s

kernel void k(global int *o) {
  atomic_add(o + 5, 1);
  o[5] = 3;
}

kernel void only(global int *o) { atomic_add(o + 5, 1); }

// LAUNCH: k(zeros(24)) == {0: [0] * 5 + [3] + [0] * 18}
// LAUNCH: only(zeros(24), items=100) == {0: [0] * 5 + [100] + [0] * 18}
