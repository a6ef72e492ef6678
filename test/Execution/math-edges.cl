// RUN: %execute %s --roundings --chips=cypress,cayman
#define APPLY(name, T, expression) kernel void name(global T *out, global const T *in) { \
  T x = in[get_global_id(0)], y = in[get_global_id(0) ^ 1]; out[get_global_id(0)] = expression; }
APPLY(sinpi_f, float, sinpi(x)) APPLY(cospi_f, float, cospi(x)) APPLY(tanpi_f, float, tanpi(x))
APPLY(sinpi_d, double, sinpi(x)) APPLY(cospi_d, double, cospi(x)) APPLY(tanpi_d, double, tanpi(x))
APPLY(gamma_f, float, tgamma(x)) APPLY(gamma_d, double, tgamma(x)) APPLY(erfc_f, float, erfc(x))
APPLY(atanpi_d, double, atanpi(x)) APPLY(divide_d, double, x / y) APPLY(ldexp_d, double, ldexp(x, (int)(y == y ? y : 0)))
APPLY(nan_d, double, nan((ulong)x)) APPLY(asin_d, double, asin(x)) APPLY(asinpi_d, double, asinpi(x))
APPLY(cosh_d, double, cosh(x)) APPLY(sinh_d, double, sinh(x))
APPLY(pow_d, double, pow(x, y)) APPLY(powr_d, double, powr(x, y))
APPLY(fmax_f, float, fmax(x, y)) APPLY(fmin_f, float, fmin(x, y)) APPLY(positive_f, float, fmax(x, 0.0f))

// The special values are those of the specification's section 7.5.1.
// LAUNCH: [k(of([7] * len(given)), of(given), items=len(given)) == {0: wanted} for ks, given, wanted in [
//   ((sinpi_f, sinpi_d), [1, -1, 2, -2], [0.0, -0.0, 0.0, -0.0]), ((cospi_f, cospi_d), [0.5, -0.5, 1.5, 2.5], [0.0] * 4),
//   ((tanpi_f, tanpi_d), [1, -1, 2, -2], [-0.0, 0.0, 0.0, -0.0]),
//   ((gamma_f, gamma_d), [0.0, -0.0, -3, -inf, inf, 200], [inf, -inf, nan, nan, inf, inf])]
//   for k, of in zip(ks, (floats, doubles))]
// LAUNCH: [k(doubles([7] * len(given)), doubles(given), items=len(given)) == {0: wanted} for k, given, wanted in [
//   (atanpi_d, [0.0, -0.0], [0.0, -0.0]), (nan_d, [0, 1], [nan, nan]),
//   (asin_d, [0.0, -0.0], [0.0, -0.0]), (asinpi_d, [0.0, -0.0], [0.0, -0.0]),
//   (pow_d, [3e-300, 5e98, 1e308, -1e308], [0.0, 1, 0.0, inf]), (powr_d, [3e-14, 7e64, 3e14, 7e64], [0.0, 7e64 ** 3e-14, inf, inf]),
//   (cosh_d, [3e9, -1e300], [inf, inf]), (sinh_d, [3e9, -1e300], [inf, -inf]),
//   (ldexp_d, [nan, -3000, 1, 2**31 - 1], [nan, -3000, inf, 2**32 - 2]),
//   (divide_d, [1, 2 - 2**-52], [1 / (2 - 2**-52), 2 - 2**-52])]]

// Of two denormals the card may choose the wrong one, so neither must show.
// LAUNCH: [k(floats([7] * 2), floats([-1e-40, 2e-39]), items=2, within=1e-50) == {0: [0, 0]} for k in (fmax_f, fmin_f, positive_f)]
// LAUNCH: [k(of([0] * 512), given, items=512, ulps=16) == {0: [f(x) for x in given.values()]} for k, f, of, low, high in [
//   (gamma_f, gamma, floats, -30.0, 35.0), (gamma_d, gamma, doubles, -160.0, 171.0), (gamma_d, gamma, doubles, -14.0, 14.0),
//   (erfc_f, erfc, floats, 7.96, 8.0)] for given in [of(noise(512, low, high))]]
