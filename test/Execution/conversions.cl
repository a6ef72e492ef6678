// RUN: %execute %s --roundings --chips=cypress,cayman
// Each conversion between integers and reals, in each way of rounding.
#define ROUNDINGS(f, x) f(x), f##_rte(x), f##_rtz(x), f##_rtp(x), f##_rtn(x)
#define STORE(T, ...) { T all[] = {__VA_ARGS__}; int n = sizeof(all) / sizeof(T); \
  _Pragma("unroll") for (int i = 0; i < n; i++) out[n * get_global_id(0) + i] = all[i]; }
#define CONVERT(name, To, From, suffix) kernel void name(global To *out, global const From *in) { \
  From x = in[get_global_id(0)]; STORE(To, ROUNDINGS(convert_##To##suffix, x)) }

CONVERT(i_f, float, int,) CONVERT(u_f, float, uint,) CONVERT(l_f, float, long,) CONVERT(ul_f, float, ulong,)
CONVERT(i_d, double, int,) CONVERT(u_d, double, uint,) CONVERT(l_d, double, long,) CONVERT(ul_d, double, ulong,)
// LAUNCH: [k(zeros(5 * len(values), to), of(values), items=len(values))
//   == {0: [rounded(x, to, mode) for x in of(values).values() for mode in "eezpn"]}
//   for of, bits, ks in [(ints, 32, (i_f, i_d)), (uints, 32, (u_f, u_d)), (longs, 64, (l_f, l_d)), (ulongs, 64, (ul_f, ul_d))]
//   for k, to in zip(ks, "fd")
//   for values in [[sign * ((1 << n) + (m << n >> low) + d) for sign in (1, -1) for n in range(0, bits, 3 if bits == 64 else 1)
//                   for m, low in ((0, 0), (1, 24), (3, 24), (1, 53)) for d in (-1, 0, 1)]]]

CONVERT(f_c, char, float, _sat) CONVERT(f_us, ushort, float, _sat) CONVERT(f_i, int, float, _sat)
CONVERT(f_u, uint, float, _sat) CONVERT(f_l, long, float, _sat) CONVERT(f_ul, ulong, float, _sat)
CONVERT(d_c, char, double, _sat) CONVERT(d_us, ushort, double, _sat) CONVERT(d_i, int, double, _sat)
CONVERT(d_u, uint, double, _sat) CONVERT(d_l, long, double, _sat) CONVERT(d_ul, ulong, double, _sat)
// LAUNCH: [k(zeros(5 * len(values), to), of(values), items=len(values))
//   == {0: [saturated(x, to, f) for x in of(values).values() for f in (trunc, round, trunc, ceil, floor)]}
//   for of, ks in [(floats, (f_c, f_us, f_i, f_u, f_l, f_ul)), (doubles, (d_c, d_us, d_i, d_u, d_l, d_ul))]
//   for k, to in zip(ks, "bHiIqQ")
//   for values in [[nan, inf, -inf, 0] + [sign * (2.0**n * m + d) for sign in (1, -1) for n in range(-2, 67)
//                                         for m, d in ((1, 0), (1, 0.5), (1, -0.5), (1 - 2**-24, 0), (1.7, 0))]]]

CONVERT(d_f, float, double,)
// LAUNCH: [d_f(zeros(5 * len(values), "f"), doubles(values), items=len(values))
//   == {0: [rounded(x, "f", mode) for x in values for mode in "eezpn"]}
//   for values in [[sign * 2.0**n * (1 + m / 2**26) for sign in (1, -1) for n in (-100, 0, 100) for m in range(16)]]]
