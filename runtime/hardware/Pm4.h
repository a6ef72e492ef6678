// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The command packets and registers that compute work uses.

#ifndef R600_CLOVER_RUNTIME_HARDWARE_PM4_H
#define R600_CLOVER_RUNTIME_HARDWARE_PM4_H

#include "AMDGPUClover/ISA/Support.h"

namespace r600::pm4 {

namespace header {
constexpr Field Type{30, 2}, Count{16, 14}, Opcode{8, 8}, Compute{1, 1};
/// A type 2 packet, which is one dword of padding.
constexpr uint32_t Filler = 0x80000000;
} // namespace header

enum Opcode : uint8_t {
  NOP = 0x10,
  CLEAR_STATE = 0x12,
  DEALLOC_STATE = 0x14,
  DISPATCH_DIRECT = 0x15,
  DRAW_INDIRECT = 0x24,
  CONTEXT_CONTROL = 0x28,
  DRAW_INDEX_MULTI_ELEMENT = 0x36,
  WAIT_REG_MEM = 0x3C,
  MEM_WRITE = 0x3D,
  CP_DMA = 0x41,
  PFP_SYNC_ME = 0x42,
  SURFACE_SYNC = 0x43,
  EVENT_WRITE = 0x46,
  EVENT_WRITE_EOP = 0x47,
  SET_CONFIG_REG = 0x68,
  SET_CONTEXT_REG = 0x69,
  SET_BOOL_CONST = 0x6B,
  SET_LOOP_CONST = 0x6C,
  SET_RESOURCE = 0x6D,
  SET_SAMPLER = 0x6E,
  SET_CTL_CONST = 0x6F,
};

/// The registers that one kind of SET packet reaches.
struct RegisterSpace {
  Opcode Packet;
  uint32_t Start;
  uint32_t End;
};

constexpr RegisterSpace RegisterSpaces[] = {
    {SET_CONFIG_REG, 0x8000, 0xAC00},   {SET_CONTEXT_REG, 0x28000, 0x29000},
    {SET_RESOURCE, 0x30000, 0x38000},   {SET_LOOP_CONST, 0x3A200, 0x3A500},
    {SET_BOOL_CONST, 0x3A500, 0x3A518}, {SET_SAMPLER, 0x3C000, 0x3C600},
    {SET_CTL_CONST, 0x3CFF0, 0x3FF0C},
};

enum Register : uint32_t {
  GRBM_GFX_INDEX = 0x802C,
  WAIT_UNTIL = 0x8040,
  VGT_PRIMITIVE_TYPE = 0x8958,
  VGT_NUM_INDICES = 0x8970,
  VGT_COMPUTE_START_X = 0x899C,
  VGT_COMPUTE_THREAD_GROUP_SIZE = 0x89AC,
  SQ_CONFIG = 0x8C00,
  SQ_GPR_RESOURCE_MGMT_1 = 0x8C04,
  SQ_GLOBAL_GPR_RESOURCE_MGMT_1 = 0x8C10,
  SQ_THREAD_RESOURCE_MGMT_1 = 0x8C18,
  SQ_THREAD_RESOURCE_MGMT_2 = 0x8C1C,
  SQ_STACK_RESOURCE_MGMT_3 = 0x8C28,
  SQ_DYN_GPR_CNTL_PS_FLUSH_REQ = 0x8D8C,
  SQ_LSTMP_RING_BASE = 0x8E10,
  SQ_LSTMP_RING_SIZE = 0x8E14,
  SQ_STATIC_THREAD_MGMT_1 = 0x8E20,
  SQ_LDS_RESOURCE_MGMT = 0x8E2C,
  SPI_CONFIG_CNTL = 0x9100,
  SPI_CONFIG_CNTL_1 = 0x913C,
  DB_RENDER_CONTROL = 0x28000,
  CB_TARGET_MASK = 0x28238,
  CB_SHADER_MASK = 0x2823C,
  SX_MISC = 0x28350,
  SX_SURFACE_SYNC = 0x28354,
  VGT_MAX_VTX_INDX = 0x28400,
  SPI_THREAD_GROUPING = 0x286C8,
  SPI_COMPUTE_INPUT_CNTL = 0x286E8,
  SPI_COMPUTE_NUM_THREAD_X = 0x286EC,
  SPI_GPR_MGMT = 0x286F8,
  SPI_LDS_MGMT = 0x286FC,
  SPI_STACK_MGMT = 0x28700,
  SPI_WAVE_MGMT_2 = 0x28708,
  CB_BLEND0_CONTROL = 0x28780,
  DB_DEPTH_CONTROL = 0x28800,
  CB_COLOR_CONTROL = 0x28808,
  PA_SU_SC_MODE_CNTL = 0x28814,
  SQ_LSTMP_RING_ITEMSIZE = 0x28830,
  SQ_DYN_GPR_RESOURCE_LIMIT_1 = 0x28838,
  SQ_PGM_START_LS = 0x288D0,
  SQ_PGM_RESOURCES_LS = 0x288D4,
  SQ_PGM_RESOURCES_2_LS = 0x288D8,
  SQ_LDS_ALLOC = 0x288E8,
  SQ_LDS_ALLOC_PS = 0x288EC,
  PA_SU_POINT_SIZE = 0x28A00,
  VGT_GS_MODE = 0x28A40,
  VGT_SHADER_STAGES_EN = 0x28B54,
  VGT_LS_HS_CONFIG = 0x28B58,
  VGT_STRMOUT_CONFIG = 0x28B94,
  CB_IMMED0_BASE = 0x28B9C,
  SQ_ALU_CONST_CACHE_LS_0 = 0x28F40,
  SQ_ALU_CONST_BUFFER_SIZE_LS_0 = 0x28FC0,
  SQ_LOOP_CONST_CS_0 = 0x3A480,
  SQ_VTX_BASE_VTX_LOC = 0x3CFF0,
};

/// Most addresses are written in units of this many bytes.
constexpr unsigned AddressUnit = 256;

namespace program {
constexpr Field Gprs{0, 8}, StackEntries{8, 8}, Dx10Clamp{21, 1};
// In the second register.
constexpr Field RoundingModes{0, 4}, SingleDenormals{4, 2},
    DoubleDenormals{6, 2};
constexpr Field LdsDwords{0, 14}, LdsWaves{14, 8}, ScratchDwords{0, 15};
constexpr uint32_t ComputeMode = 1 << 14, ComputeStage = 2,
                   IdsInGprs = 1 << 0 | 1 << 1;
} // namespace program

/// Values of GRBM_GFX_INDEX: the shader engines that later writes reach.
namespace engine {
constexpr uint32_t AllInstances = 1U << 30, All = AllInstances | 1U << 31;
constexpr uint32_t only(unsigned Index) { return AllInstances | Index << 16; }
} // namespace engine

/// How the shader core is shared out.
namespace limit {
/// Evergreen's, in SQ_THREAD_RESOURCE_MGMT_2, SQ_STACK_RESOURCE_MGMT_3,
/// SQ_LDS_RESOURCE_MGMT and SQ_DYN_GPR_RESOURCE_LIMIT_1.
constexpr Field Wavefronts{8, 8}, StackEntries{16, 12}, LdsDwords{16, 16},
    GprBlocks{25, 5};
/// Cayman's, in SPI_LDS_MGMT and SPI_WAVE_MGMT_2, where 0 is no limit. The
/// second is for a card on which one ring is active, and the third for several.
constexpr Field LdsBlocks{8, 8}, WavefrontBlocks{0, 5},
    SharedWavefrontBlocks{5, 5};
constexpr unsigned GprsOfBlock = 8, WavefrontsOfBlock = 8, DwordsOfBlock = 32;
/// What a shader engine of Cayman holds.
constexpr unsigned WavefrontSlots = 256;
} // namespace limit

constexpr unsigned NumRats = 12;

/// A resource has eight words.
constexpr uint32_t computeResource(unsigned Id) {
  return 0x30000 + ((816 + Id) * 32);
}

/// A sampler has three words.
constexpr uint32_t computeSampler(unsigned Id) {
  return 0x3C000 + ((90 + Id) * 12);
}

// A field's name ends in the number of its word.
namespace resource {
constexpr Field Type7{30, 2};
enum TypeValue : uint8_t { Texture = 2, Buffer = 3 };
/// Four selectors that keep each component in its place.
constexpr uint32_t Identity = 0 | 1 << 3 | 2 << 6 | 3 << 9;
} // namespace resource

/// Word 0 is the address, word 1 the last byte and word 4 the element count.
namespace buffer {
constexpr Field AddressHigh2{0, 8}, Stride2{8, 11}, Layout2{20, 6},
    Number2{26, 2}, Signed2{28, 1}, EndianSwap2{30, 2}, Uncached3{2, 1},
    Select3{3, 12};
} // namespace buffer

/// Words 2 and 3 are the addresses of the first level and of the others.
namespace texture {
constexpr Field Dim0{0, 3}, Pitch0{6, 12}, Width0{18, 14}, Height1{0, 14},
    Depth1{14, 13}, ArrayMode1{28, 4}, Signs4{0, 8}, Number4{8, 2},
    Conversions4{11, 3}, Select4{16, 12}, BaseLevel4{28, 4}, LastLevel5{0, 4},
    FirstLayer5{4, 13}, LastLayer5{17, 13}, Layout7{0, 6};
enum DimValue : uint8_t { D1 = 0, D2 = 1, D3 = 2, D1Array = 4, D2Array = 5 };
} // namespace texture

enum ArrayMode : uint8_t { LinearGeneral, LinearAligned };

namespace sampler {
constexpr Field ClampX0{0, 3}, ClampY0{3, 3}, ClampZ0{6, 3}, MagFilter0{9, 2},
    MinFilter0{11, 2}, ZFilter0{13, 2}, Border0{20, 2}, Truncate2{28, 1},
    Type2{31, 1};
enum ClampValue : uint8_t { Wrap = 0, Mirror = 1, ToEdge = 2, ToBorder = 6 };
enum BorderValue : uint8_t { TransparentBlack, OpaqueBlack, OpaqueWhite };
} // namespace sampler

/// A RAT is a colour buffer that shaders write at any address.
namespace rat {
enum Word : uint8_t { Base, Pitch, Slice, View, Info, Attrib, Dim, NumWords };

/// So many have all the registers of a colour buffer.
constexpr unsigned NumFull = 8;

constexpr uint32_t reg(unsigned Id, Word W) {
  return (Id < NumFull ? 0x28C60 + (Id * 0x3C)
                       : 0x28E40 + ((Id - NumFull) * 0x1C)) +
         (W * 4);
}

constexpr Field PitchTiles{0, 11}, SliceTiles{0, 22}, FirstLayer{0, 11},
    LastLayer{13, 11}, Width{0, 16}, Height{16, 16};
// In Info.
constexpr Field EndianSwap{0, 2}, Layout{2, 6}, ArrayMode{8, 4}, Number{12, 3},
    Swap{15, 2}, BlendClamp{19, 1}, BlendBypass{20, 1}, Truncates{22, 1},
    IsRat{26, 1}, Type{27, 3};
enum NumberValue : uint8_t {
  Unorm = 0,
  Snorm = 1,
  Uint = 4,
  Sint = 5,
  Float = 7
};
enum SwapValue : uint8_t {
  Standard,
  Alternate,
  StandardReversed,
  AlternateReversed
};
enum TypeValue : uint8_t { Buffer, D1, D1Array, D2, D2Array, D3 };
} // namespace rat

namespace cp_dma {
constexpr Field Destination1{20, 2}, Source1{29, 2}, Sync1{31, 1},
    Bytes4{0, 21}, RegisterSpaces4{26, 4};
enum Select : uint8_t { Memory = 0, Data = 2 };
} // namespace cp_dma

namespace event {
constexpr uint32_t ComputePartialFlush = 0x407, PixelPartialFlush = 0x410,
                   FlushAndInvalidate = 0x16;
} // namespace event

/// So many dwords of the packet, or the timer.
constexpr Field EndOfPipeData{29, 3};
constexpr uint32_t EndOfPipeTimer = 3;

/// A NOP that starts with this lists the buffers that the next launches may
/// touch in RAT 0, as offset and size. Hardware skips it; the card's checking
/// mode uses it.
constexpr uint32_t BufferListMarker = 0x42554653;
/// Each has a dword of these after its start and its size.
namespace buffer_list {
constexpr Field Argument{0, 16}, Readable{16, 1}, Writable{17, 1};
} // namespace buffer_list
/// With a NOP of this, a stream says that its launches rely on nothing that
/// another client has left. The software card then holds it to that.
constexpr uint32_t OwnStateMarker = 0x4F574E53;

} // namespace r600::pm4

#endif // R600_CLOVER_RUNTIME_HARDWARE_PM4_H
