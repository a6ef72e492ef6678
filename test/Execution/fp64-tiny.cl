// A directed rounding of a tiny double gives what IEEE 754 says, but for a float
// denormal, which is flushed.
// RUN: %execute %s --chips=cypress,cayman
kernel void to_float(global uint4 *out, global const double4 *in) {
  out[0] = as_uint4(convert_float4_rtp(*in));
  out[1] = as_uint4(convert_float4_rtn(*in));
  out[2] = as_uint4(convert_float4_rtz(*in));
}
// LAUNCH: to_float(zeros(12, "I"), doubles([1e-38, -1e-38, 1e-300, -1e-200])) == {0: [0, 2**31] * 6}
// LAUNCH: to_float(zeros(12, "I"), doubles([2**-126 + 2**-170, -2**-126 - 2**-170, 2**-126, 0]))
//   == {0: [n + sign for row in ((1, 0, 0), (0, 1, 0), (0, 0, 0))
//           for n, sign in zip([2**23 + step for step in row] + [0], (0, 2**31, 0, 0))]}

// Beyond the largest denormal, rounding away from zero gives a normal number.
#define JUST_BEYOND 0x1.fffffc0000001p-127
#define AWAY_FROM_ZERO(x) (float2)(convert_float_rtp(x), convert_float_rtn(-(x)))

kernel void to_least_normal(global float2 *out, global const double *in) {
  out[0] = AWAY_FROM_ZERO(in[0]);
  out[1] = AWAY_FROM_ZERO(JUST_BEYOND);
  out[2] = convert_float2_rtp(vload2(0, in));
}
// LAUNCH: to_least_normal(zeros(6, "f"), doubles([2**-126 - 2**-149 + 2**-179, 2**-126 - 2**-149]))
//   == {0: [2**-126, -2**-126] * 2 + [2**-126, 0]}
// LAUNCH: to_least_normal(zeros(6, "f"), doubles([2**-126 - 2**-179, 2**-126 - 2**-149]))
//   == {0: [2**-126, -2**-126] * 2 + [2**-126, 0]}

kernel void to_half(global half *out, global const double2 *in) {
  vstore_half2_rtp(*in, 0, out);
  vstore_half2_rtn(*in, 1, out);
}
// LAUNCH: to_half(zeros(4, "e"), doubles([1e-300, -2**-25])) == {0: [2**-24, -0.0, 0, -2**-24]}
