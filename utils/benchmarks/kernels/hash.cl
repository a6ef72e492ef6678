// The rounds of ChaCha20.
#define STEP(a, b, d, bits) s[a] += s[b], s[d] = rotate(s[d] ^ s[a], bits)
#define QUARTER(a, b, c, d)                                                    \
  STEP(a, b, d, 16u), STEP(c, d, b, 12u), STEP(a, b, d, 8u), STEP(c, d, b, 7u)

kernel void k(global uint *out, const global uint *in) {
  uint s[16], digest = 0;
  for (int i = 0; i < 16; i++)
    s[i] = in[i] + get_global_id(0);
  for (int round = 0; round < 10; round++) {
    QUARTER(0, 4, 8, 12), QUARTER(1, 5, 9, 13);
    QUARTER(2, 6, 10, 14), QUARTER(3, 7, 11, 15);
    QUARTER(0, 5, 10, 15), QUARTER(1, 6, 11, 12);
    QUARTER(2, 7, 8, 13), QUARTER(3, 4, 9, 14);
  }
  for (int i = 0; i < 16; i++)
    digest ^= s[i];
  out[get_global_id(0)] = digest;
}
