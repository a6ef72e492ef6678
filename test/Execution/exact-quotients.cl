// RUN: %execute %s --roundings --not-on-mesa --no-spir
// A quotient that is a whole number below a million is exact.

// Each such number comes with a divisor of as many bits as the product has room
// for, and of each size in turn.
kernel void of_variables(global uint *wrong, global const float *one) {
  uint whole = get_global_id(0) + 1;
  uint bits = whole * 0x9E3779B9;
  uint significand = (bits >> 8 | 1 << 23) >> (32 - clz(whole));
  float scale = as_float(((bits & 0xFF) * 229 / 255 + 1) << 23) * (bits & 256 ? *one : -*one);
  if (whole * significand * scale / (significand * scale) != whole)
    wrong[0] = whole;
}

// Some of these have a reciprocal that is close enough, and some do not.
kernel void of_constants(global uint *wrong, global const float *one) {
  float whole = get_global_id(0) * *one;
#pragma unroll
  for (int divisor = 3; divisor < 256; divisor += 2)
    if (whole * divisor / divisor != whole)
      wrong[0] = divisor;
}

// LAUNCH: [k(zeros(1), floats([1]), items=n) == {0: [0]} for k, n in ((of_variables, 999936), (of_constants, 65536))]

kernel void divide(global float *x, global const float *y) { x[get_global_id(0)] /= y[get_global_id(0)]; }

// LAUNCH: [divide(floats(x), floats(y), items=len(x)) == {0: wanted} for x, y, wanted in [
//   ([3, 6, 5, 100, 9, 41], [3, 3, 5, 5, 3, 41], [1, 2, 1, 20, 3, 1]),
//   ([1.5 * 2**127, 1.5 * 2**-125, 1.5 * 2**-126], [1.5 * 2**127, 1.5 * 2**-126, 2**-126], [1, 2, 1.5]),
//   ([0.0, -0.0, 1, inf, inf, 0.0], [3, 3, -inf, 3, inf, 0.0], [0.0, -0.0, -0.0, inf, nan, nan])]]
