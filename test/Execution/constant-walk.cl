// RUN: %execute %s

constant int A[64] = {1, 2, 3, 4, 9, 8, 7};
kernel void sum(global int *o, int n) {
  int s = 0;
  for (int i = 0; i < n; i++)
    s += A[i] * i;
  *o = s;
}

// LAUNCH: sum(zeros(1), Int(64)) == {0: [2 + 6 + 12 + 36 + 40 + 42]}
