// RUN: %execute %s --no-spir
// RUN: %clover -S %s -o - | FileCheck %s
// CHECK-DAG: BIT_ALIGN_INT
// CHECK-DAG: BYTE_ALIGN_INT
// CHECK-DAG: LERP_UINT
// CHECK-DAG: SAD_ACCUM_UINT
// CHECK-DAG: SAD_ACCUM_HI_UINT
// CHECK-DAG: UBYTE0_FLT
// CHECK-DAG: UBYTE3_FLT
// CHECK-DAG: BFE_INT
// CHECK-DAG: BFE_UINT
// CHECK-DAG: BFM_INT

// PoCL lacks these extensions, so it gets the formulas of their specifications.
#ifdef cl_amd_media_ops
#pragma OPENCL EXTENSION cl_amd_media_ops : enable
#pragma OPENCL EXTENSION cl_amd_media_ops2 : enable
#pragma OPENCL EXTENSION cl_amd_popcnt : enable
#define LANES(f, a, b, c) f(a, b, c)
#else
#define LANES(f, a, b, c) \
  (uint3)(f(a.x, b.x, c.x), f(a.y, b.y, c.y), f(a.z, b.z, c.z))
#define BYTE(x, n) (int)((x) >> 8 * (n) & 255)
#define SUM(term) (term(0) + term(1) + term(2) + term(3))
#define amd_bitalign(a, b, c) (uint)(upsample(a, b) >> ((c) & 31))
#define amd_bytealign(a, b, c) amd_bitalign(a, b, (c) * 8)
#define MEAN(n) ((uint)(BYTE(a, n) + BYTE(b, n) + (BYTE(c, n) & 1)) / 2 << 8 * n)
#define APART(n) abs(BYTE(a, n) - BYTE(b, n))
#define MASKED(n) (BYTE(b, n) ? APART(n) : 0)
uint amd_lerp(uint a, uint b, uint c) { return SUM(MEAN); }
uint amd_sad(uint a, uint b, uint c) { return c + SUM(APART); }
uint amd_sadhi(uint a, uint b, uint c) { return c + (SUM(APART) << 16); }
uint amd_msad(uint a, uint b, uint c) { return c + SUM(MASKED); }
uint amd_sadd(uint a, uint b, uint c) { return c + (a > b ? a - b : b - a); }
uint amd_sadw(uint a, uint b, uint c) {
  uint2 apart = abs(convert_int2(as_ushort2(a)) - convert_int2(as_ushort2(b)));
  return c + apart.x + apart.y;
}
#define amd_sad4(a, b, c) (c + amd_sad(a.x, b.x, 0) + amd_sad(a.y, b.y, 0) + \
                           amd_sad(a.z, b.z, 0) + amd_sad(a.w, b.w, 0))
#define WINDOW(f, a, b, c, n) \
  (ulong)(ushort)f(a >> 8 * n, b, (ushort)(c >> 16 * n)) << 16 * n
#define WINDOWS(...) (WINDOW(__VA_ARGS__, 0) | WINDOW(__VA_ARGS__, 1) | \
                      WINDOW(__VA_ARGS__, 2) | WINDOW(__VA_ARGS__, 3))
#define amd_qsad(a, b, c) WINDOWS(amd_sad, a, b, c)
#define amd_mqsad(a, b, c) WINDOWS(amd_msad, a, b, c)
#define amd_bfm(a, b) (((1u << (a & 31)) - 1) << (b & 31))
#define FIELD(a, at, width) (width == 0 ? 0 : at + width >= 32 ? a >> at : \
                             a << (32 - at - width) >> (32 - width))
#define amd_bfe(a, b, c) FIELD(a, (b & 31), (c & 31))
#define amd_min3(a, b, c) min(a, min(b, c))
#define amd_max3(a, b, c) max(a, max(b, c))
#define amd_median3(a, b, c) clamp(c, min(a, b), max(a, b))
#define amd_unpack0(a) (float)BYTE(a, 0)
#define amd_unpack1(a) (float)BYTE(a, 1)
#define amd_unpack2(a) (float)BYTE(a, 2)
#define amd_unpack3(a) (float)BYTE(a, 3)
#define amd_pack(v) ((uint)v.x + ((uint)v.y << 8) + ((uint)v.z << 16) + ((uint)v.w << 24))
#define popcnt popcount
#endif

kernel void all_of_them(global uint *out, global const uint4 *in) {
  uint id = get_global_id(0);
  uint4 p = in[3 * id], q = in[3 * id + 1], r = in[3 * id + 2];
  // Some bytes are zero.
  q &= id & 1 ? 0x00FF80FF : id & 2 ? 0x01000100 : ~0u;
  uint a = p.x, b = q.x, c = r.x;
  int i = a, j = b, k = c;
  float x = i, y = j, z = k;
  ulong wide = upsample(p.y, a), sums = upsample(r.y, c);
  float4 bytes = convert_float4(p & 1023) / 4;
  uint3 lanes = LANES(amd_sad, p.xyz, q.xyz, r.xyz) ^ LANES(amd_bitalign, p.xyz, q.xyz, r.xyz);
  uint results[36] = {
      amd_bitalign(a, b, c), amd_bitalign(a, b, 7u), amd_bytealign(a, b, c),
      amd_lerp(a, b, c), amd_sad(a, b, c), amd_sadhi(a, b, c), amd_sad4(p, q, c),
      amd_msad(a, b, c), amd_sadd(a, b, c), amd_sadw(a, b, c),
      amd_qsad(wide, b, sums), amd_qsad(wide, b, sums) >> 32,
      amd_mqsad(wide, b, sums), amd_mqsad(wide, b, sums) >> 32,
      amd_bfm(a, c), amd_bfm(37u, 30u), amd_bfe(a, p.y, c), amd_bfe(i, p.y, c),
      amd_bfe(a, 5u, 9u), amd_bfe(a, 60u, 9u), amd_bfe(i, 5u, 9u),
      amd_min3(a, b, c) ^ amd_min3(i, j, k) * 3, as_uint(amd_min3(x, y, z)),
      amd_max3(a, b, c) ^ amd_max3(i, j, k) * 3, as_uint(amd_max3(x, y, z)),
      amd_median3(a, b, c) ^ amd_median3(i, j, k) * 3, as_uint(amd_median3(x, y, z)),
      as_uint(amd_unpack0(a)), as_uint(amd_unpack1(a)), as_uint(amd_unpack2(a)),
      as_uint(amd_unpack3(a)), amd_pack(bytes), popcnt(wide) + popcnt((char)a),
      lanes.x, lanes.y, lanes.z};
#pragma unroll
  for (int n = 0; n != 36; ++n)
    out[36 * id + n] = results[n];
}
// LAUNCH: all_of_them(zeros(36 * 256, "I"), uints(noise(12 * 256, 0, 2**32 - 1)), items=256) == POCL
