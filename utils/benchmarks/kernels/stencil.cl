kernel void k(global float *out, const global float *in) {
  int x = get_global_id(0), y = get_global_id(1);
  int width = get_global_size(0), height = get_global_size(1);
  float sum = 0;
  if (x > 0 && y > 0 && x < width - 1 && y < height - 1)
    for (int dy = -1; dy <= 1; dy++)
      for (int dx = -1; dx <= 1; dx++)
        sum += in[(y + dy) * width + x + dx] * (dx || dy ? 0.1f : 0.2f);
  out[y * width + x] = sum;
}
