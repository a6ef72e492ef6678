//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// No source says how FLT32_TO_FLT16 rounds, and Direct3D, which it serves,
/// wants it to truncate. This rounds to the nearest half without it.
//
//===----------------------------------------------------------------------===//

#include "CloverPasses.h"

using namespace llvm;
using namespace llvm::clover;

static bool makesHalf(const Inst &I) { return I.Op == Opcode::FloatToHalf; }

static void expand(Kernel &K, const Inst &I, std::vector<Inst> &Output) {
  auto Emit = [&](Opcode Op, ArrayRef<Operand> Sources) {
    ValueID Result = K.createValue();
    Output.push_back(Inst({Op}, Result, Sources, I.Loc));
    return Operand::value(Result);
  };
  auto Number = Operand::literal;
  // These are the bits of floats.
  constexpr uint32_t OneHalf = 0x3F000000, LeastNormalHalf = 0x38800000,
                     Infinity = 0x7F800000, BiasDifference = (127 - 15) << 23;
  constexpr uint32_t HalfInfinity = 0x7C00, HalfNaN = 0x7E00, HalfSign = 0x8000;
  constexpr uint32_t DroppedBits = 13, JustUnderTie = 0xFFF;

  Operand X = I.Sources[0];
  Operand Size = Emit(Opcode::And, {X, Number(INT32_MAX)});

  // The last place of 0.5 is that of a denormal half.
  Operand Sum = Emit(Opcode::Add, {Size, Number(OneHalf)});
  Operand Denormal = Emit(Opcode::SubInt, {Sum, Number(OneHalf)});

  Operand IsOdd =
      Emit(Opcode::ExtractUInt, {X, Number(DroppedBits), Number(1)});
  Operand Normal =
      Emit(Opcode::AddInt, {Size, Number(JustUnderTie - BiasDifference)});
  Normal = Emit(Opcode::AddInt, {Normal, IsOdd});
  Normal = Emit(Opcode::LShr, {Normal, Number(DroppedBits)});
  Normal = Emit(Opcode::MinUInt, {Normal, Number(HalfInfinity)});

  Operand IsTiny = Emit(Opcode::SetGTUInt, {Number(LeastNormalHalf), Size});
  Operand IsNaN = Emit(Opcode::SetGTUInt, {Size, Number(Infinity)});
  Operand Half = Emit(Opcode::CndEInt, {IsTiny, Normal, Denormal});
  Half = Emit(Opcode::CndEInt, {IsNaN, Half, Number(HalfNaN)});
  Operand Top = Emit(Opcode::LShr, {X, Number(16)});
  Output.push_back(
      Inst({Opcode::Insert}, I.Results, {Number(HalfSign), Top, Half}, I.Loc));
}

void clover::expandHalves(Kernel &K) {
  for (Block &B : K.Blocks) {
    if (none_of(B.Instructions, makesHalf))
      continue;
    for (Inst &I : std::exchange(B.Instructions, {}))
      if (makesHalf(I))
        expand(K, I, B.Instructions);
      else
        B.Instructions.push_back(std::move(I));
  }
}
