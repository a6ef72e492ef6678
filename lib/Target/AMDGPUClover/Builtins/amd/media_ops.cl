// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// cl_amd_media_ops, cl_amd_media_ops2 and cl_amd_popcnt. The plugin's
/// AMDExtensions.cpp declares them.

#include "../Builtins.h"

ALU_FUNCTION(bfe_int)(uint, uint, uint);
ALU_FUNCTION(bfe_uint)(uint, uint, uint);
ALU_FUNCTION(bfm)(uint, uint);
ALU_FUNCTION(byte_align)(uint, uint, uint);
ALU_FUNCTION(lerp)(uint, uint, uint);
ALU_FUNCTION(sad)(uint, uint, uint);
ALU_FUNCTION(sad_hi)(uint, uint, uint);
ALU_FUNCTION(ubyte0_flt)(uint);
ALU_FUNCTION(ubyte1_flt)(uint);
ALU_FUNCTION(ubyte2_flt)(uint);
ALU_FUNCTION(ubyte3_flt)(uint);

// clang-format off
#define TERNARY(name, A, B, C, value)                                          \
  BUILTIN A name(A a, B b, C c) { return value; }                              \
  FOR_EACH_SPLIT(PARTS3, name, A, B, C)
#define OF_DWORDS(name, value) TERNARY(name, uint, uint, uint, value)

#define UNPACK(n)                                                              \
  BUILTIN float amd_unpack##n(uint a) {                                        \
    return as_float(__clover_alu_ubyte##n##_flt(a));                           \
  }                                                                            \
  FOR_EACH_SPLIT(PARTS1, amd_unpack##n, float, uint)

#define OF_THREE(T, least, most)                                               \
  TERNARY(amd_min3, T, T, T, least(least(a, b), c))                            \
  TERNARY(amd_max3, T, T, T, most(most(a, b), c))                              \
  TERNARY(amd_median3, T, T, T, most(least(a, b), least(most(a, b), c)))

/// Each half of a dword has its own sum, over a window of a's bytes.
#define WINDOWS(sum)                                                           \
  as_ulong((ushort4)(sum((uint)a, b, as_ushort4(c).s0),                        \
                     sum((uint)(a >> 8), b, as_ushort4(c).s1),                 \
                     sum((uint)(a >> 16), b, as_ushort4(c).s2),                \
                     sum((uint)(a >> 24), b, as_ushort4(c).s3)))

#define POPCNT(T) BUILTIN T popcnt(T x) { return popcount(x); }
#define POPCNTS(T) FOR_EACH_WIDTH(POPCNT, T) FOR_EACH_WIDTH(POPCNT, u##T)

/// Has all ones in each byte of x that is not zero.
static uint nonzero_bytes(uint x) {
  uint tops = (((x & 0x7F7F7F7F) + 0x7F7F7F7F) | x) & 0x80808080;
  return tops | (tops - (tops >> 7));
}

UNPACK(0) UNPACK(1) UNPACK(2) UNPACK(3)
OF_DWORDS(amd_bitalign, __builtin_elementwise_fshr(a, b, c))
OF_DWORDS(amd_bytealign, __clover_alu_byte_align(a, b, c))
OF_DWORDS(amd_lerp, __clover_alu_lerp(a, b, c))
OF_DWORDS(amd_sad, __clover_alu_sad(a, b, c))
OF_DWORDS(amd_sadhi, __clover_alu_sad_hi(a, b, c))

OF_DWORDS(amd_bfe, __clover_alu_bfe_uint(a, b, c))
TERNARY(amd_bfe, int, uint, uint, __clover_alu_bfe_int(a, b, c))
BUILTIN uint amd_bfm(uint a, uint b) { return __clover_alu_bfm(a, b); }
FOR_EACH_SPLIT(PARTS2, amd_bfm, uint, uint)

// These chips have no instructions for the rest.
OF_DWORDS(amd_msad, amd_sad(a & nonzero_bytes(b), b, c))
OF_DWORDS(amd_sadd, abs_diff(a, b) + c)
OF_DWORDS(amd_sadw, amd_sadd(a >> 16, b >> 16,
                             amd_sadd(a & 0xFFFF, b & 0xFFFF, c)))
TERNARY(amd_qsad, ulong, uint, ulong, WINDOWS(amd_sad))
TERNARY(amd_mqsad, ulong, uint, ulong, WINDOWS(amd_msad))
OF_THREE(int, min, max) OF_THREE(uint, min, max) OF_THREE(float, fmin, fmax)
POPCNTS(char) POPCNTS(short) POPCNTS(int) POPCNTS(long)

BUILTIN uint amd_pack(float4 a) {
  return as_uint(convert_uchar4(convert_uint4(a)));
}
// clang-format on

BUILTIN uint amd_sad4(uint4 a, uint4 b, uint c) {
  return amd_sad(a.w, b.w,
                 amd_sad(a.z, b.z, amd_sad(a.y, b.y, amd_sad(a.x, b.x, c))));
}
