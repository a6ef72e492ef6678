#pragma OPENCL EXTENSION cl_khr_fp64 : enable

kernel void k(global double *out, const global double *in) {
  double x = in[get_global_id(0)], sum = 0;
  for (int i = 0; i < 32; i++)
    sum = sum * x + in[i];
  out[get_global_id(0)] = sum;
}
