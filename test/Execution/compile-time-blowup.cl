// RUN: %execute %s --not-on-mesa

kernel void reverse(global float4 *p, global const int *from) {
  float4 held[132];
#pragma unroll
  for (int j = 0; j < 132; j++) held[j] = p[from[j]];
#pragma unroll
  for (int j = 0; j < 132; j++) p[j] = held[131 - j];
}

// LAUNCH: reverse(floats(range(528)), ints([j * 5 % 132 for j in range(132)]))
//   == {0: [(131 - j) * 5 % 132 * 4 + c for j in range(132) for c in range(4)]}
