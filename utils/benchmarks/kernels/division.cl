// What `/` does before it corrects the quotient.
float uncorrected(float x, float y) {
  float scale = fabs(y) > 0x1p96f ? 0x1p-32f : 1;
  return x * native_recip(y * scale) * scale;
}

float exact(float x, float y) { return x / y; }

kernel void stream(global float *p, global const float *q) {
  p[get_global_id(0)] = DIVIDE(p[get_global_id(0)], q[get_global_id(0)] + 2);
}

// A continued fraction: each division waits for the last.
kernel void chain(global float *p, global const float *q) {
  float x = fabs(p[get_global_id(0)]), y = fabs(q[get_global_id(0)]);
#pragma unroll
  for (int i = 1; i <= 64; i++)
    x = DIVIDE(y, x + i);
  p[get_global_id(0)] = x;
}

kernel void series(global float *p, global const float *q) {
  float x = fabs(p[get_global_id(0)]), y = fabs(q[get_global_id(0)]), sum = 0;
#pragma unroll
  for (int i = 1; i <= 64; i++)
    sum += DIVIDE(y, x + i);
  p[get_global_id(0)] = sum;
}
