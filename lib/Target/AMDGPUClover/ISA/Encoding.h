//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The bit fields of instruction words.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_ENCODING_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_ENCODING_H

#include "Support.h"

namespace r600::isa::encoding {

// A field's word is the first unless its name ends in a digit.

namespace cf {
constexpr Field Addr{0, 24}, PopCount1{0, 3}, Cond1{8, 2}, Count1{10, 6},
    EndOfProgram1{21, 1}, Inst1{22, 8}, IsAlu1{29, 1}, Barrier1{31, 1};
} // namespace cf

namespace cf_alu {
constexpr Field Addr{0, 22}, BankA{22, 4}, BankB{26, 4}, ModeA{30, 2},
    ExtendedIndexModes{4, 8}, ModeB1{0, 2}, LineA1{2, 8}, LineB1{10, 8},
    Count1{18, 7}, AltConst1{25, 1}, Inst1{26, 4};
} // namespace cf_alu

namespace cf_export {
constexpr Field ArrayBase{0, 13}, RatId{0, 4}, RatInst{4, 6},
    RatIndexMode{11, 2}, Indexed{13, 1}, Ack{14, 1}, DataGpr{15, 7},
    DataRel{22, 1}, IndexGpr{23, 7}, ElemSize{30, 2}, ArraySize1{0, 12},
    CompMask1{12, 4}, BurstCount1{16, 4}, Mark1{30, 1};
constexpr uint32_t NumRats = 12;
} // namespace cf_export

namespace alu {
/// A source takes 13 bits, which hold these.
constexpr Field Sel{0, 9}, Rel{9, 1}, Chan{10, 2}, Neg{12, 1};
constexpr Field SrcA{0, 13}, SrcB{13, 13}, IndexMode{26, 3}, PredSel{29, 2},
    Last{31, 1};
constexpr Field AbsA1{0, 1}, AbsB1{1, 1}, UpdateExecMask1{2, 1},
    UpdatePred1{3, 1}, Write1{4, 1}, OutputModifier1{5, 2}, Op2Inst1{7, 11},
    SrcC1{0, 13}, Op3Inst1{13, 5}, IsOp3In1{15, 3}, BankSwizzle1{18, 3},
    DstGpr1{21, 7}, DstRel1{28, 1}, DstChan1{29, 2}, Clamp1{31, 1},
    LdsOp1{21, 6};
constexpr uint32_t LdsInst = 0x11, NumBankSwizzles = 6;
/// Opcodes.def offsets the codes of the other forms by these.
constexpr uint32_t FirstOp3Code = 0x100, FirstLdsCode = 0x200;
/// An LDS operation reuses these bits, of the 64, for an offset.
constexpr uint8_t LdsOffsetBits[] = {59, 44, 60, 63, 12, 25};
} // namespace alu

/// The values of alu::Sel beyond the GPRs. Queue B follows queue A.
namespace source {
constexpr uint32_t Windows[] = {128, 160, 256, 288};
constexpr uint32_t QueueFront = 219, QueuePop = 221, WaveId = 231,
                   EngineId = 233, FirstHalf = 244, FirstNumber = 248,
                   Literal = 253, PreviousVector = 254, PreviousTrans = 255;
/// The low and the high half of the doubles 1 and 0.5.
constexpr uint32_t Halves[] = {0, 0x3FF00000, 0, 0x3FE00000};
constexpr uint32_t Numbers[] = {0, 0x3F800000, 1, 0xFFFFFFFF, 0x3F000000};
} // namespace source

namespace fetch {
constexpr Field Inst{0, 5}, Resource{8, 8}, SrcGpr{16, 7}, SrcRel{23, 1},
    DstGpr1{0, 7}, DstRel1{7, 1}, DstSel1{9, 12};
// Buffers and scratch.
constexpr Field FetchType{5, 2}, MegaFetchCount{26, 6}, MegaFetch2{19, 1};
constexpr Field SrcSelX{24, 2}, CaymanModes{28, 4}, UseConstFields1{21, 1},
    DataFormat1{22, 6}, NumFormat1{28, 2}, Signed1{30, 1}, SrfMode1{31, 1},
    Offset2{0, 16}, EndianSwap2{16, 2}, NoStride2{18, 1}, BufferModes2{20, 3};
constexpr Field ElemSize{5, 2}, MemOp{8, 3}, Uncached{11, 1}, Indexed{12, 1},
    BurstCount{26, 4}, ArrayBase2{0, 13}, ArraySize2{20, 12};
// Textures.
constexpr Field InstMod{5, 2}, TextureModes{24, 5}, CoordTypes1{28, 4},
    Offsets2{0, 15}, Sampler2{15, 5}, SrcSel2{20, 12};
} // namespace fetch

} // namespace r600::isa::encoding

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_ENCODING_H
