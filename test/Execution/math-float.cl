// RUN: %execute %s --roundings
// The limits are the specification's, and the host's doubles give the values.
#define APPLY(name, expression)                                                \
  kernel void name(global float *out, global const float *in) {                \
    float x = in[get_global_id(0)], y = in[get_global_id(0) ^ 1];              \
    out[get_global_id(0)] = expression;                                        \
  }
APPLY(k_divide, x / y) APPLY(k_sqrt, sqrt(x)) APPLY(k_rsqrt, rsqrt(x)) APPLY(k_sin, sin(x))
APPLY(k_cos, cos(x)) APPLY(k_tan, tan(x)) APPLY(k_exp, exp(x)) APPLY(k_log, log(x))
APPLY(k_pow, pow(x, y)) APPLY(k_atan2, atan2(x, y)) APPLY(k_fmod, fmod(x, y)) APPLY(k_hypot, hypot(x, y))
// LAUNCH: [k(zeros(512, "f"), given, items=512, ulps=ulps) == {0: [f(x, values[n ^ 1]) for n, x in enumerate(values)]}
//   for k, f, ulps, low, high in [
//   (k_divide, lambda x, y: x / y, 2.5, 60.0, 127.0), (k_sqrt, lambda x, y: sqrt(x), 3, -120.0, 120.0),
//   (k_rsqrt, lambda x, y: x**-0.5, 2, -120.0, 120.0), (k_sin, lambda x, y: sin(x), 4, -10.0, 100.0),
//   (k_cos, lambda x, y: cos(x), 4, -10.0, 100.0), (k_tan, lambda x, y: tan(x), 5, -10.0, 30.0),
//   (k_exp, lambda x, y: exp(x), 3, -10.0, 6.4), (k_log, lambda x, y: log(x), 3, -120.0, 120.0),
//   (k_pow, pow, 16, -3.0, 4.0), (k_atan2, atan2, 6, -20.0, 20.0), (k_fmod, fmod, 0, -20.0, 20.0),
//   (k_hypot, hypot, 4, -100.0, 100.0)]
//   for given in [floats(2**e for e in noise(512, low, high))] for values in [given.values()]]
