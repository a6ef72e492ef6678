// RUN: %execute %s --not-on-mesa

kernel void gather(global const int *in, global int *out, int n) {
  int keep[124];
  for (int i = 0; i < n; i++) keep[i] = in[i];
  out[keep[in[n]]] = keep[in[n + 7]] + in[n + 20] + in[n + 30] + in[n + 40];
}

// LAUNCH: gather(ints(noise(170, 0, 123)), zeros(124), Int(124)) == POCL
