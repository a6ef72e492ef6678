kernel void k(global float *out, const global float *in) {
  float x = in[get_global_id(0)];
  out[get_global_id(0)] = exp(-x) * sin(5 * x) + log(1 + x) * sqrt(x);
}
