// A tiled matrix product.
// RUN: %python -m planted %s
// LAUNCH: k(zeros(256, "f"), floats(range(256)), floats(range(256)), Int(16),
//           items=(16, 16), group=(8, 8)) == POCL
kernel void k(global float *c, global float *a, global float *b, int n) {
  local float left[8][8], right[8][8];
  int x = get_local_id(0), y = get_local_id(1);
  int column = get_global_id(0), row = get_global_id(1);
  float sum;
  if (MISTAKE != 1)
    sum = 0;
  if (MISTAKE == 2 && column >= n - 1)
    return;
  for (int t = 0; t < n + (MISTAKE == 3); t += 8) {
    left[y][x] = a[row * n + t + x];
    right[y + (MISTAKE == 4)][x] = b[(t + y) * n + column]; // 3 index, 4 index
    if (MISTAKE != 5)
      barrier(MISTAKE == 6 ? CLK_GLOBAL_MEM_FENCE : CLK_LOCAL_MEM_FENCE); // 2 barrier
    for (int i = 0; i < 8 + (MISTAKE == 7); i++)
      sum += left[y][i] * right[i][x]; // 5 race, 6 race, 7 index, 8 race
    if (MISTAKE != 8)
      barrier(CLK_LOCAL_MEM_FENCE);
  }
  c[MISTAKE == 9 ? y * n + x : row * n + column] = sum; // 1 uninitialized, 9 race
}
