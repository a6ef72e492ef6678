// RUN: %execute %s --not-on-mesa

kernel void ring(global uint4 *state, int rounds) {
  uint4 s[130];
#pragma unroll
  for (int j = 0; j < 130; j++) s[j] = state[j];
  while (rounds-- > 0) {
#pragma unroll
    for (int j = 0; j < 130; j++) s[j] ^= s[(j + 1) % 130] + 1u;
  }
#pragma unroll
  for (int j = 0; j < 130; j++) state[j] = s[j];
}

// LAUNCH: ring(uints(noise(520, 0, 2**32 - 1)), Int(3)) == POCL
