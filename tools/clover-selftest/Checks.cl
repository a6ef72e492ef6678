// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// One kernel for each feature. A work-item has four dwords of noise as its
// input, and sixteen for its results.

#define CHECK(name, ...) \
  kernel void name(global uint *all, global uint4 *in, ##__VA_ARGS__)
#define START \
  uint i = get_global_id(0), l = get_local_id(0); \
  uint a = in[i].x, b = in[i].y, c = in[i].z, d = in[i].w; \
  global uint *out = all + i * 16, *words = (global uint *)in
#define PUT_AS(type, ...) \
  type results[] = {__VA_ARGS__}; \
  _Pragma("unroll") for (uint n = 0; n < sizeof(results) / sizeof(type); n++) \
    ((global type *)out)[n] = results[n]
#define PUT(...) PUT_AS(uint, __VA_ARGS__)

static float to_float(uint x) { return (int)x * 0x1p-28f; }

kernel void one_store(global uint *out, uint value) { *out = value; }

kernel void ids(global uint *all) {
  global uint *out = all + 16 * (get_global_id(0) + 16 * get_global_id(1) +
                                 256 * get_global_id(2));
  PUT(get_local_id(0), get_local_id(1), get_local_id(2), get_group_id(0),
      get_group_id(1), get_group_id(2));
}

CHECK(loads) {
  START;
  PUT(d, ((global uchar *)in)[i * 16 + 3], ((global short *)in)[i * 8 + 2],
      words[c % 4096]);
}

CHECK(integers) {
  START;
  PUT(a + b, a - b, a * b, mul_hi(a, b), mul_hi((int)a, (int)b), a << c, a >> c,
      (int)a >> c, rotate(a, c), clz(a >> c), popcount(a), min((int)a, (int)b),
      bitselect(a, b, c), mad24(a >> 8, b >> 8, c));
}

// The compiler also finds for itself that a product's factors have 24 bits.
CHECK(short_products) {
  START;
  PUT(mul24(a >> 8, b >> 8), mul24((int)a >> 8, (int)b >> 8),
      mad24((int)a >> 8, (int)b >> 8, (int)c), (a & 0xFFFFFF) * (b & 0xFFFFFF),
      (a >> 16) * (b >> 20) + c, (short)a * (char)b, mul_hi(a >> 8, b >> 8));
}

CHECK(division) {
  START;
  uint by = b >> c | 1;
  ulong wide = upsample(d, b) >> c | 1;
  PUT_AS(ulong, a / by, a % by, (uint)((int)(a | 1) / ((int)b >> c | 1)),
         (a >> 9) / (b >> 20 | 1), upsample(a, b) / wide, upsample(a, b) % wide);
}

CHECK(floats) {
  START;
  float x = to_float(a), y = to_float(b), z = to_float(c);
  PUT(as_uint(x + y), as_uint(x * y), as_uint(fma(x, y, z)), as_uint(floor(x)),
      as_uint(rint(x)), as_uint(fmin(x, y)), (int)x, as_uint((float)a), x < y);
}

CHECK(functions) {
  START;
  float x = to_float(a), y = to_float(b >> 1);
  PUT_AS(float, x / y, sqrt(y), rsqrt(y), exp(x), log(y), sin(x), tan(x),
         atan2(x, y), pow(y, x * 0.25f));
}

#ifdef cl_khr_fp64
CHECK(doubles) {
  START;
  double x = upsample(a, b), y = upsample(c, d);
  PUT_AS(ulong, as_ulong(x - y), as_ulong(x * y), as_ulong(fma(x, y, x)),
         as_ulong(x / y), as_ulong(sqrt(x)), as_uint((float)x), x < y);
}
#endif

constant uint primes[] = {2, 3, 5, 7, 11, 13, 17, 19};

CHECK(tables) {
  START;
  PUT(primes[a % 8]);
}

CHECK(branches) {
  START;
  uint x = b, steps = 0;
  for (; steps != a % 32; steps++) {
    if (x % 7 == 0)
      break;
    for (uint n = x % 4; n != 0; n--)
      x = x % 2 ? x * 3 + words[x % 4096] : x / 2;
    x++;
  }
  PUT(x, steps);
}

// Some of the card's loops stop after 4,096 rounds.
CHECK(long_loop) {
  START;
#pragma nounroll
  for (uint n = 5000 + b % 64; n != 0; n--)
    a = a * 5 ^ n;
  PUT(a);
}

#define ARRAY(name, length) \
  CHECK(name) { \
    START; \
    uint array[length]; \
    for (uint n = 0; n < length; n++) \
      array[n] = a + n * i; \
    array[b % length] = c; \
    PUT(array[d % length], array[b % length], array[c % length]); \
  }
ARRAY(indexed_registers, 16)
ARRAY(scratch, 200)
ARRAY(much_scratch, 4000)

CHECK(local_memory) {
  START;
  local uint shared[256];
  local uchar bytes[256];
  shared[l] = b;
  bytes[l] = b >> 8;
  barrier(CLK_LOCAL_MEM_FENCE);
  PUT(shared[a % 256], bytes[c % 256]);
}

CHECK(local_atomics) {
  START;
  local uint sum, most, parity;
  sum = most = parity = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  atomic_add(&sum, a);
  atomic_max(&most, a);
  atomic_xor(&parity, a);
  barrier(CLK_LOCAL_MEM_FENCE);
  PUT(sum, most, parity);
}

CHECK(all_local_memory, local uint *shared, uint length) {
  START;
  shared[length - 1 - l] = b;
  barrier(CLK_LOCAL_MEM_FENCE);
  PUT(shared[length - 1 - a % 256]);
}

CHECK(narrow_stores) {
  START;
  ((global uchar *)out)[1] = a;
  ((global ushort *)out)[1] = b;
}

CHECK(atomics) {
  START;
  atomic_add(all, a);
  atomic_max(all + 1, a);
  atomic_xor(all + 2, a);
}

CHECK(rereads) {
  START;
  out[0] = a;
  barrier(CLK_GLOBAL_MEM_FENCE);
  out[1] = all[(i - l + b % 256) * 16];
}

CHECK(write_paths) {
  START;
  volatile global uint *kept = out;
  kept[0] = kept[1] = a;
  atomic_add(kept, b);
  *(volatile global uchar *)(kept + 1) = b;
  atomic_add(kept + 2, d);
  kept[2] = c;
}

CHECK(atomic_results) {
  START;
  out[0] = a;
  out[1] = atomic_add(out, b);
  out[2] = atomic_xchg(out, c);
  out[3] = atomic_cmpxchg(out, ~c, a);
  out[4] = atomic_cmpxchg(out, c, d);
}

constant sampler_t to_edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
constant sampler_t to_border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
constant sampler_t repeated =
    CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST;
constant sampler_t mirrored =
    CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_NEAREST;
constant sampler_t linear = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;

CHECK(image_reads, read_only image2d_t image, read_only image1d_buffer_t row) {
  START;
  int2 at = (int2)(a % 256, b % 128);
  float2 centre = (convert_float2(at) + 0.5f) * 0x1p-7f;
  float2 beyond = (float2)((at.x | 128) + 0.5f, at.y + 0.5f) * 0x1p-7f;
  PUT(read_imageui(image, repeated, centre).x, read_imageui(image, to_edge, at).x,
      read_imageui(image, to_border, at).x,
      read_imageui(image, mirrored, beyond).x, read_imageui(row, c % 4096).x);
}

// The work-items walk from the centre of one texel to that of the next.
kernel void filtering(global float *out, read_only image2d_t image) {
  float x = 0.5f + (float)get_global_id(0) / get_global_size(0);
  out[get_global_id(0)] = read_imagef(image, linear, (float2)(x, 0.5f)).x;
}

kernel void image_writes(write_only image2d_t image, global uint4 *in) {
  uint i = get_global_id(0);
  write_imageui(image, (int2)(i % 64, i / 64), in[i]);
}

kernel void printing(uint x) { printf("%u %#x %.1f\n", x, x, x * 0.25f); }
