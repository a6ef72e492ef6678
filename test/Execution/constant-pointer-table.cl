// RUN: %execute %s

constant int A[4] = {1, 2, 3, 4};
constant int B[4] = {5, 6, 7, 8};
constant int *constant T[2] = {A, B};
kernel void pt(global int *o, int c, int i) { *o = T[c][i]; }

// LAUNCH: [pt(zeros(1), Int(c), Int(2)) == {0: [3 + 4 * c]} for c in (0, 1)]
