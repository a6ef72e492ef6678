// AMD's C++ has kernel templates, and methods for objects in any memory.
// DEFINE: %{run} = clover-run %s --options='-x clc++ -Werror'
// RUN: %{run} square_int --global=3 --print=v 2,3,4 | grep -x 'v = 16 9 4'
// RUN: %{run} square_float --global=2 --print=v 0.5,1.5 | grep -x 'v = 2.25 0.25'
// RUN: %{run} methods --print=out zeros:6 1,2,3,4 | grep -x 'out = 10 26 0.5 2 3 1'

template <class T> kernel void square(global T *v) {
  local T tile[4];
  int2 id = (int2)(get_local_id(0), get_local_size(0));
  tile[id.x] = v[id.x] * v[id.x];
  barrier(CLK_LOCAL_MEM_FENCE);
  v[id.x] = tile[id.y - 1 - id.x];
}
template __attribute__((mangled_name(square_int))) kernel void square(global int *);
template __attribute__((mangled_name(square_float))) kernel void square(global float *);

struct Four {
  float parts[4];
  float sum() const { return dot(vload4(0, parts), (float4)1); }
};
struct More : Four {
  float split(float x) { return fract(x, parts); }
  float through_half(float x) {
    vstore_half_rtz(x, 1, (half *)parts);
    return vload_half(1, (half *)parts);
  }
};

kernel void methods(global float *out, global const float *in) {
  More own;
  vstore4((float4)(5, 6, 7, 8), 0, own.parts);
  out[0] = ((global const Four *)in)->sum();
  out[1] = own.sum();
  out[2] = own.split(2.5f);
  out[3] = own.parts[0];
  out[4] = own.through_half(3.001f);
  out[5] = amd_bfe(0x10u, 4u, 1u);
}
