// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// The kernels of the steps that try the driver.

kernel void rotate_and_add(global uint *to, global uint *from, uint amount) {
  uint i = get_global_id(0);
  to[i] = from[(i + 1) % get_global_size(0)] + amount;
}

kernel void count_groups(global uint *counts) {
  uint row = get_group_id(2) * get_num_groups(1) + get_group_id(1);
  atomic_inc(&counts[row * get_num_groups(0) + get_group_id(0)]);
}

// The work-items pass their ids around, so each group needs its own LDS until
// its last wavefront has ended.
kernel void mirror_groups(global uint *out) {
  local uint ids[256];
  ids[get_local_id(0)] = get_global_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = ids[255 - get_local_id(0)];
}

// So large that the driver lets fewer wavefronts be resident. Only some of it is
// used, to save time.
kernel void crowd_scratch(global uint *sums, uint step) {
  uint array[8192], sum = 0;
#pragma nounroll
  for (uint n = 0; n < 8192; n += step)
    array[n] = get_global_id(0);
  barrier(CLK_LOCAL_MEM_FENCE);
#pragma nounroll
  for (uint n = 0; n < 8192; n += step)
    sum += array[n];
  sums[get_global_id(0)] = sum;
}

#define X (int)get_global_id(0)
#define Y (int)get_global_id(1)
#define Z (int)get_global_id(2)
#define COPY(name, type, at) \
  kernel void name(write_only type to, read_only type from) { \
    write_imageui(to, at, read_imageui(from, at) + 1); \
  }
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
COPY(volumes, image3d_t, (int4)(X, Y, Z, 0))
COPY(plane_arrays, image2d_array_t, (int4)(X, Y, Z, 0))
COPY(line_arrays, image1d_array_t, (int2)(X, Y))

kernel void write_floats(write_only image2d_t image, global float *values) {
  write_imagef(image, (int2)(X, 0), (float4)values[X]);
}
