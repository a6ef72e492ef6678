// Integers of any width are computed in dwords.
// RUN: %execute %s --chips=cypress,cayman --roundings --no-spir

#define EACH_RESULT(f)                                                         \
  f(a + b) f(a - b) f(a * b) f(a / b) f(a % b) f(s / t) f(s % t) f(a << n)     \
  f(a >> n) f(s >> n) f(a < b) f(s <= t) f(s < 0) f(s > -1)                    \
  f(a / 7) f(a % 10) f(a / 14) f(s / 7) f(s % -10) f(s / -4) f(s % 8)          \
  f(__builtin_clzg(a, 0)) f(__builtin_ctzg(a, 0)) f(__builtin_popcountg(a))    \
  f(__builtin_elementwise_add_sat(s, t)) f(__builtin_elementwise_sub_sat(a, b)) \
  f(__builtin_mul_overflow(s, t, &unused)) f(__builtin_elementwise_max(s, t))  \
  f(as_uint((float)a)) f(as_uint((float)s)) f((S)((float)s / 2))
#define PUT(result) { wide w = (result); *out++ = w; *out++ = w >> 64; }

typedef unsigned long long wide;

#define WIDTH(name, bits)                                                      \
  kernel void name(global ulong *out, global const ulong *in) {                \
    typedef unsigned _BitInt(bits) U;                                          \
    typedef _BitInt(bits) S;                                                   \
    in += 4 * get_global_id(0);                                                \
    out += 62 * get_global_id(0);                                              \
    U a = (wide)in[1] << 64 | in[0], b = (wide)in[3] << 64 | in[2];            \
    S s = a, t = b, unused;                                                    \
    uint n = (uint)b % bits;                                                   \
    EACH_RESULT(PUT)                                                           \
  }
WIDTH(bits8, 8) WIDTH(bits16, 16) WIDTH(bits23, 23) WIDTH(bits32, 32)
WIDTH(bits40, 40) WIDTH(bits64, 64) WIDTH(bits100, 100)

// LAUNCH: [k(zeros(62 * len(pairs), "Q"),
//            ulongs(v >> at for pair in pairs for v in pair for at in (0, 64)), items=len(pairs))
//   == {0: [v >> at for a, b in pairs for s, t in [(signed(a), signed(b))] for n in [b % 2**32 % bits]
//           for v in [(a + b) % m, (a - b) % m, a * b % m, a // b, a % b,
//                     div(s, t), s - t * div(s, t), (a << n) % m, a >> n, s >> n,
//                     a < b, s <= t, s < 0, s > -1,
//                     a // 7, a % 10, a // 14, div(s, 7), s + 10 * div(s, -10), div(s, -4), s - 8 * div(s, 8),
//                     bits - a.bit_length(), (a & -a).bit_length() - 1, a.bit_count(),
//                     max(-m // 2, min(s + t, m // 2 - 1)), max(a - b, 0),
//                     not -m // 2 <= s * t < m // 2, max(s, t),
//                     *(unpack("I", pack("f", rounded(x, "f", "e")))[0] for x in (a, s)),
//                     trunc(rounded(s, "f", "e") / 2)]
//           for at in (0, 64)]}
//   for k, bits in ((bits8, 8), (bits16, 16), (bits23, 23), (bits32, 32), (bits40, 40), (bits64, 64), (bits100, 100))
//   for m in [2**bits]
//   for signed in [lambda x, m=m: x - m * (2 * x >= m)]
//   for div in [lambda x, y: trunc(Fraction(x, y))]
//   for draw in [lambda bits=bits, m=m: random.choice((1, -1))
//                * (random.choice((random.getrandbits(bits), m - 1, m // 2)) >> random.randrange(bits)) % m or 1]
//   for pairs in [[pair for pair in ((draw(), draw()) for _ in range(512)) if pair != (m // 2, m - 1)]]]
