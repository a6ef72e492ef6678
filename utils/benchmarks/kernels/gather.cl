// A sparse matrix with eight entries in each row, times a vector.
kernel void k(global float *out, const global uint *columns,
              const global float *weights, const global float *vector) {
  int rows = get_global_size(0), row = get_global_id(0);
  float sum = 0;
  for (int i = row; i < 8 * rows; i += rows)
    sum += weights[i] * vector[columns[i] & (rows - 1)];
  out[row] = sum;
}
