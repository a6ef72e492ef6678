// RUN: %execute %s --no-spir
// RUN: %clover -c -flto %s -o %t.o && %clover %t.o -o %t.cypress
// RUN: %execute %s --chips=cypress --binary=%t.CHIP
// A division by zero and a conversion out of range give some value, and what is
// around them still happens.

kernel void by_zero(global int *restrict flag, global int *restrict p, int zero) {
  int divisor = p[1];
  if (zero) {
    *flag = 1;
    divisor = 0;
  }
  p[0] /= divisor;
}

kernel void out_of_range(global int *p, int huge) {
  float x = 1e20f;
  if (huge)
    p[0] = min((uint)x, 7u) < 8;
}

// LAUNCH: by_zero(zeros(1), ints([6, 3]), Int(1)) == {0: [1], 1: [None, 3]}
// LAUNCH: by_zero(zeros(1), ints([6, 3]), Int(0)) == {0: [0], 1: [2, 3]}
// LAUNCH: out_of_range(zeros(1), Int(1)) == {0: [1]}
