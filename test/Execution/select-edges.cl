// RUN: %execute %s --no-spir
// A select that looks like a minimum, a maximum or a comparison's result keeps
// its own NaN and its own zero.
#define CHOOSE(name, expression) kernel void name(global float *p, global const float *q) { \
  float x = p[get_global_id(0)], y = q[get_global_id(0)]; p[get_global_id(0)] = expression; }

float clip(float x) {
  if (x > 1)
    x = 1;
  if (x < 0)
    x = 0;
  return x;
}
float positive(float x) { return x > 0 ? x : 0; }

CHOOSE(opposite_constant, x >= 1 ? x : -1)
CHOOSE(greater, x < y ? y : x)
CHOOSE(negated_lesser, -(x < y ? x : y))
CHOOSE(positive_part, positive(x))
CHOOSE(clipped_twice, positive(clip(x)))
CHOOSE(negative_zero, x > y ? 1.0f : -0.0f)

// LAUNCH: [k(floats(x), floats(y), items=4) == {0: wanted} for k, x, y, wanted in [
//   (opposite_constant, [3, 1, 0.5, -2], [0] * 4, [3, 1, -1, -1]),
//   (greater, [0.0, -0.0, nan, 1], [-0.0, 0.0, 1, nan], [0.0, -0.0, nan, 1]),
//   (negated_lesser, [0.0, -0.0, nan, 1], [-0.0, 0.0, 1, nan], [0.0, -0.0, -1, nan]),
//   (positive_part, [-0.0, nan, -1, 2], [0] * 4, [0.0, 0.0, 0.0, 2]),
//   (clipped_twice, [nan, 0.5, -2, 3], [0] * 4, [0.0, 0.5, 0.0, 1]),
//   (negative_zero, [2, 1, nan, 0], [1] * 4, [1, -0.0, -0.0, -0.0])]]
