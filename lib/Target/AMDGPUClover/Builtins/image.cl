// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Images. CloverImages.cpp lowers the functions that are only declared here.

#include "Builtins.h"

#define PRIMITIVE(name)                                                        \
  __asm("__clover_image_" name) __attribute__((overloadable, nomerge))

uint __clover_sampler_flags(sampler_t sampler);

enum { WIDTH, HEIGHT, DEPTH, DATA_TYPE, ORDER };

#define QUERY(result, name, image_t, field)                                    \
  BUILTIN result get_image_##name(image_t image) { return info(image, field); }

#define DIM2(image_t)                                                          \
  QUERY(int, height, image_t, HEIGHT)                                          \
  BUILTIN int2 get_image_dim(image_t image) {                                  \
    return (int2)(info(image, WIDTH), info(image, HEIGHT));                    \
  }

#define COMMON_QUERIES(image_t)                                                \
  int info(image_t, int field) PRIMITIVE("info") __attribute__((const));       \
  QUERY(int, width, image_t, WIDTH)                                            \
  QUERY(int, channel_data_type, image_t, DATA_TYPE)                            \
  QUERY(int, channel_order, image_t, ORDER)

#define QUERIES(access)                                                        \
  COMMON_QUERIES(access image1d_t)                                             \
  COMMON_QUERIES(access image1d_buffer_t)                                      \
  COMMON_QUERIES(access image1d_array_t)                                       \
  COMMON_QUERIES(access image2d_t)                                             \
  COMMON_QUERIES(access image2d_array_t)                                       \
  COMMON_QUERIES(access image3d_t)                                             \
  DIM2(access image2d_t)                                                       \
  DIM2(access image2d_array_t)                                                 \
  QUERY(size_t, array_size, access image1d_array_t, DEPTH)                     \
  QUERY(size_t, array_size, access image2d_array_t, DEPTH)                     \
  QUERY(int, height, access image3d_t, HEIGHT)                                 \
  QUERY(int, depth, access image3d_t, DEPTH)                                   \
  BUILTIN int4 get_image_dim(access image3d_t image) {                         \
    return (int4)(info(image, WIDTH), info(image, HEIGHT), info(image, DEPTH), \
                  0);                                                          \
  }

QUERIES(read_only)
QUERIES(write_only)

/// Applies M to the suffix and the type of each kind of colour.
#define FOR_EACH_COLOUR(M, ...)                                                \
  M(f, float4, __VA_ARGS__) M(i, int4, __VA_ARGS__) M(ui, uint4, __VA_ARGS__)

#define WRITE(suffix, colour_t, image_t, int_t, ...)                           \
  BUILTIN void write_image##suffix(write_only image_t image, int_t at,         \
                                   colour_t colour) {                          \
    store(image, __VA_ARGS__, as_uint4(colour));                               \
  }

#define WRITES(image_t, ...)                                                   \
  void store(write_only image_t, int x, int y, int z, uint4 colour)            \
      PRIMITIVE("store");                                                      \
  FOR_EACH_COLOUR(WRITE, image_t, __VA_ARGS__)

// An array's layer is always the third coordinate.
WRITES(image1d_t, int, at, 0, 0)
WRITES(image1d_buffer_t, int, at, 0, 0)
WRITES(image1d_array_t, int2, at.x, 0, at.y)
WRITES(image2d_t, int2, at.x, at.y, 0)
WRITES(image2d_array_t, int4, at.x, at.y, at.z)
WRITES(image3d_t, int4, at.x, at.y, at.z)

// The instruction says which coordinates are normalized, and not the sampler.
#define READ(suffix, colour_t, image_t, int_t, float_t, axes, x, y, z)         \
  BUILTIN colour_t read_image##suffix(image_t image, int_t at) {               \
    return as_##colour_t(load(image, x, y, z));                                \
  }                                                                            \
  BUILTIN colour_t read_image##suffix(image_t image, sampler_t sampler,        \
                                      int_t at) {                              \
    return as_##colour_t(                                                      \
        sample(image, x + 0.5f, y + 0.5f, z + 0.5f, sampler, 0));              \
  }                                                                            \
  BUILTIN colour_t read_image##suffix(image_t image, sampler_t sampler,        \
                                      float_t at) {                            \
    float depth = axes == 7 ? z : rint((float)z);                              \
    if (__clover_sampler_flags(sampler) & CLK_NORMALIZED_COORDS_TRUE)          \
      return as_##colour_t(sample(image, x, y, depth, sampler, axes));         \
    return as_##colour_t(sample(image, x, y, depth, sampler, 0));              \
  }

#define READS(image_t, ...)                                                    \
  uint4 load(image_t, int x, int y, int z) PRIMITIVE("load")                   \
      __attribute__((const));                                                  \
  uint4 sample(image_t, float x, float y, float z, sampler_t,                  \
               int normalized_axes) PRIMITIVE("sample") __attribute__((pure)); \
  FOR_EACH_COLOUR(READ, image_t, __VA_ARGS__)

READS(image1d_t, int, float, 1, at, 0, 0)
READS(image1d_array_t, int2, float2, 1, at.x, 0, at.y)
READS(image2d_t, int2, float2, 3, at.x, at.y, 0)
READS(image2d_array_t, int4, float4, 3, at.x, at.y, at.z)
READS(image3d_t, int4, float4, 7, at.x, at.y, at.z)

uint4 fetch(image1d_buffer_t, int x) PRIMITIVE("fetch") __attribute__((const));

#define READ_BUFFER(suffix, colour_t, image_t)                                 \
  BUILTIN colour_t read_image##suffix(image_t image, int at) {                 \
    return as_##colour_t(fetch(image, at));                                    \
  }

FOR_EACH_COLOUR(READ_BUFFER, image1d_buffer_t)
