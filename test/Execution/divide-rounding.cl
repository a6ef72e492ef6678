// No quotient rests on how the card rounds a reciprocal.
// RUN: %execute %s --chips=cypress,cayman --roundings --no-spir

// The product and the remainder tell whether a quotient is right, for the
// dividends at which it changes, and over all sizes of divisor.
#define SWEEP(name, T, U, bits, mask)                                          \
  kernel void name(global uint *wrong) {                                       \
    U seed = get_global_id(0) * (U)0x9E3779B97F4A7C15 + 1;                     \
    for (int i = 0; i < 64; i++) {                                             \
      seed = seed * (U)6364136223846793005 + 1;                                \
      U y = i == 0 ? get_global_id(0) + 1 : (seed >> (i * 7 % bits) & mask) | 1 << i % 3; \
      U most = (i & 4 ? ~seed : ~(U)0) & mask, x = (most - most % y - (i & 1)) & mask; \
      U q = x / y, r = x - q * y;                                              \
      T s = (T)-x / (T)y;                                                      \
      if (r >= y || mul_hi(q, y) != 0 || q * y > x ||\
          ((T)x >= 0 && (T)y > 0 && s != -(T)q)) wrong[0] = 1;\
    }                                                                          \
  }
SWEEP(dwords, int, uint, 32, ~0u)
SWEEP(bits22, int, uint, 32, 0x3FFFFF)
SWEEP(bits23, int, uint, 32, 0x7FFFFF)
SWEEP(qwords, long, ulong, 64, ~0ul)

// LAUNCH: [k(zeros(1), items=n) == {0: [0]}
//   for k, n in ((dwords, 16384), (bits22, 8192), (bits23, 8192), (qwords, 1024))]

kernel void known(global uint *p) {
  p[0] /= p[1];
  p[2] = (p[2] & 0x7FFFFF) / (p[3] & 0x7FFFFF);
}

// LAUNCH: known(uints([100, 6, 8386259, 4071])) == {0: [16, 6, 2059, 4071]}
