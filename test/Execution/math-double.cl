// RUN: %execute %s --roundings --chips=cypress,cayman
// Each limit is the specification's, and one more for the host's own error.
#define APPLY(name, expression)                                                \
  kernel void name(global double *out, global const double *in) {              \
    double x = in[get_global_id(0)], y = in[get_global_id(0) ^ 1];             \
    out[get_global_id(0)] = expression;                                        \
  }
APPLY(k_divide, x / y) APPLY(k_sqrt, sqrt(x)) APPLY(k_sin, sin(x)) APPLY(k_exp, exp(x)) APPLY(k_log, log(x))
APPLY(k_pow, pow(x, y)) APPLY(k_round, floor(x) + ceil(-y) + rint(x - y)) APPLY(k_convert, (double)(long)x - (uint)(y / 1e9))
APPLY(k_compare, fmax(x, y) * (x < y ? 1 : -2) + (float)x) APPLY(k_rsqrt, rsqrt(x))
// LAUNCH: [k(zeros(256, "d"), doubles(values), items=256, ulps=ulps) == {0: [f(x, values[n ^ 1]) for n, x in enumerate(values)]}
//   for k, f, ulps, low, high in [
//   (k_divide, lambda x, y: x / y, 0, -500.0, 500.0), (k_sqrt, lambda x, y: sqrt(x), 0, -1000.0, 1000.0),
//   (k_rsqrt, lambda x, y: 1 / sqrt(x), 3, -1000.0, 1000.0),
//   (k_sin, lambda x, y: sin(x), 5, -10.0, 100.0), (k_exp, lambda x, y: exp(x), 4, -10.0, 9.0),
//   (k_log, lambda x, y: log(x), 4, -1000.0, 1000.0), (k_pow, pow, 17, -3.0, 6.0),
//   (k_round, lambda x, y: float(floor(x) + ceil(-y) + round(x - y)), 0, -2.0, 48.0),
//   (k_convert, lambda x, y: float(int(x)) - int(y / 1e9), 0, -2.0, 60.0),
//   (k_compare, lambda x, y: max(x, y) * (1 if x < y else -2) + floats([x]).values()[0], 0, -9.0, 9.0)]
//   for values in [[2**e for e in noise(256, low, high)]]]
