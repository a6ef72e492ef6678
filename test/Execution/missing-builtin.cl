// RUN: %execute %s

kernel void high_part(global uint *v, uint m) {
  v[get_global_id(0)] = mad_hi(v[get_global_id(0)], m, 1u);
}

// LAUNCH: high_part(uints([0xF0000001]), Uint(0x30)) == {0: [(0xF0000001 * 0x30 >> 32) + 1]}
