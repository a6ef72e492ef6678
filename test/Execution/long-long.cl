// In OpenCL C, long long has 128 bits.
// RUN: %execute %s --chips=cypress,cayman --no-spir

typedef unsigned long long U;
typedef long long S;

static U join(global const ulong *p) { return (U)p[1] << 64 | p[0]; }

kernel void integers(global const ulong *in, global ulong *out) {
  size_t i = get_global_id(0);
  U a = join(in + 4 * i), b = join(in + 4 * i + 2);
  uint n = b % 128;
  U results[] = {a << n, a >> n, (S)a >> n, a << n | a >> (-n & 127), a * b, a / b,
                 a % b, (S)a / (S)b, (S)a % (S)b, a / 10, a + b, a < b};
  for (int j = 0; j < 12; j++)
    vstore2((ulong2)(results[j], results[j] >> 64), 12 * i + j, out);
}

// LAUNCH: [integers(ulongs([h for p in pairs for x in p for h in (x, x >> 64)]), zeros(24 * 64, "Q"), items=64)
//   == {1: [h for a, b in pairs for n in [b % 128] for s, t in [[x - (x >> 127 << 128) for x in (a, b)]]
//       for q in [trunc(Fraction(s, t))]
//       for x in (a << n, a >> n, s >> n, a << n | a >> -n % 128, a * b, a // b, a % b, q, s - q * t,
//                 a // 10, a + b, a < b) for h in (x, x >> 64)]}
//   for pairs in [[(random.getrandbits(128), random.getrandbits(2 * i + 2) + 1) for i in range(64)]]]

kernel void to_float(global const ulong *in, global float *f, global double *d) {
  size_t i = get_global_id(0);
  f[i] = (S)join(in + 2 * i);
  d[i] = join(in + 2 * i);
}

// LAUNCH: [to_float(ulongs([h for x in xs for h in (x, x >> 64)]), zeros(len(xs), "f"), zeros(len(xs), "d"), items=len(xs))
//   == {1: [rounded(x, "f", "e") for x in xs], 2: [float(x % 2**128) for x in xs]}
//   for xs in [[0, 1, -1, 2**100 + 2**76, 2**100 + 2**76 + 1, 2**100 + 2**47 + 1, -2**127]
//              + [random.getrandbits(n) * (-1) ** n for n in range(50, 127)]]]

kernel void from_float(global const double *d, global ulong *out) {
  size_t i = get_global_id(0);
  S wide = d[i], narrow = (float)d[i];
  vstore4((ulong4)(wide, wide >> 64, narrow, narrow >> 64), i, out);
}

// LAUNCH: [from_float(doubles(xs), zeros(4 * len(xs), "Q"), items=len(xs))
//   == {1: [h for x in xs for y in (int(x), int(rounded(x, "f", "e"))) for h in (y, y >> 64)]}
//   for xs in [[0.0, -0.75, 1.0] + [(-1.9) ** n for n in range(1, 136)]]]
