kernel void k(global float *out, const global float *x, const global float *y) {
  size_t i = get_global_id(0);
  out[i] = 3 * x[i] + y[i];
}
