// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each kernel moves bytes in a way that a model can follow.

kernel void add_bytes(global uchar *to, uint to_start, global uchar *from,
                      uint from_start, uint amount) {
  size_t i = get_global_id(0);
  to[to_start + i] = from[from_start + i] + amount;
}

kernel void flip_dwords(global uint *dwords) {
  dwords[get_global_id(0)] ^= 0xFFFFFFFF;
}

// The range is a box of an image, and the buffer has that box with no gaps.
static size_t first_byte(uint channels, uint channel_bytes) {
  size_t pixel = 0;
  for (int axis = 2; axis >= 0; axis--)
    pixel = pixel * get_global_size(axis) + get_global_id(axis) -
            get_global_offset(axis);
  return pixel * channels * channel_bytes;
}

static void pack(global uchar *to, uint4 pixel, uint channels,
                 uint channel_bytes) {
  uint values[] = {pixel.x, pixel.y, pixel.z, pixel.w};
  to += first_byte(channels, channel_bytes);
  for (uint channel = 0; channel < channels; channel++)
    for (uint byte = 0; byte < channel_bytes; byte++)
      *to++ = values[channel] >> 8 * byte;
}

static uint4 unpack(global uchar *from, uint channels, uint channel_bytes) {
  uint values[4] = {0};
  from += first_byte(channels, channel_bytes);
  for (uint channel = 0; channel < channels; channel++)
    for (uint byte = 0; byte < channel_bytes; byte++)
      values[channel] |= (uint)*from++ << 8 * byte;
  return (uint4)(values[0], values[1], values[2], values[3]);
}

#define X (int)get_global_id(0)
#define Y (int)get_global_id(1)
#define Z (int)get_global_id(2)
#define IMAGE_KERNELS(shape, at)                                               \
  kernel void read_##shape(read_only image##shape##_t image,                   \
                           global uchar *to, uint channels, uint bytes) {      \
    pack(to, read_imageui(image, at), channels, bytes);                        \
  }                                                                            \
  kernel void write_##shape(write_only image##shape##_t image,                 \
                            global uchar *from, uint channels, uint bytes) {   \
    write_imageui(image, at, unpack(from, channels, bytes));                   \
  }

#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
IMAGE_KERNELS(1d, X)
IMAGE_KERNELS(1d_buffer, X)
IMAGE_KERNELS(1d_array, (int2)(X, Z))
IMAGE_KERNELS(2d, (int2)(X, Y))
IMAGE_KERNELS(2d_array, (int4)(X, Y, Z, 0))
IMAGE_KERNELS(3d, (int4)(X, Y, Z, 0))
