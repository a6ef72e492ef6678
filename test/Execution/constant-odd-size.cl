// RUN: %execute %s

constant char odd[3] = {1, 2, 3};
constant int w[4] = {5, 6, 7, 9};
kernel void z(global int *o, int i) { *o = odd[i] + w[i]; }

// LAUNCH: [z(zeros(1), Int(i)) == {0: [6 + 2 * i]} for i in range(3)]
