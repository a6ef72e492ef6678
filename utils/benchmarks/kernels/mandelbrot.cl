// A fused multiply-add would move the edge of the set.
#pragma OPENCL FP_CONTRACT OFF

kernel void k(global int *out, float step) {
  int column = get_global_id(0), row = get_global_id(1), count = 0;
  float cx = column * step - 2, cy = row * step - 1.5f, x = 0, y = 0;
  for (; count < 200 && x * x + y * y < 4; count++) {
    float next = x * x - y * y + cx;
    y = 2 * x * y + cy;
    x = next;
  }
  out[row * get_global_size(0) + column] = count;
}
