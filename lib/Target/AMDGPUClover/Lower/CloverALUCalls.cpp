//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Lets the built-ins name ALU instructions that LLVM has no intrinsic for.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "CloverLower.h"

using namespace llvm;
using namespace llvm::clover;

/// A program can declare such a function too, so nothing is taken on trust.
static std::optional<Opcode> findInstruction(const CallInst &Call) {
  static constexpr Opcode Offered[] = {
      Opcode::Average,      Opcode::Byte0ToFloat,
      Opcode::Byte1ToFloat, Opcode::Byte2ToFloat,
      Opcode::Byte3ToFloat, Opcode::ByteAlign,
      Opcode::Differences,  Opcode::DifferencesHigh,
      Opcode::ExtractInt,   Opcode::ExtractUInt,
      Opcode::Mask,         Opcode::MulUInt24};
  StringRef Name = getCalleeName(Call);
  std::optional<Opcode> Op =
      Name.consume_front("__clover_alu_") ? findOpcode(Name) : std::nullopt;
  auto IsDword = [](const Value *V) { return V->getType()->isIntegerTy(32); };
  if (Op && is_contained(Offered, *Op) && IsDword(&Call) &&
      Call.arg_size() == getInfo(*Op).NumSources &&
      all_of(Call.args(), IsDword))
    return Op;
  return std::nullopt;
}

/// The later passes know the bits of plain IR, and the selector still finds the
/// instruction.
static Value *expandConstantField(Builder &B, Opcode Op,
                                  ArrayRef<Value *> Sources) {
  if (!all_of(Sources.take_back(2), IsaPred<ConstantInt>))
    return nullptr;
  auto LowBits = [&](Value *Count) {
    return B.CreateSub(B.CreateShl(B.getInt32(1), B.CreateAnd(Count, 31)),
                       B.getInt32(1));
  };
  if (Op == Opcode::Mask)
    return B.CreateShl(LowBits(Sources[0]), B.CreateAnd(Sources[1], 31));
  if (Op == Opcode::ExtractUInt)
    return B.CreateAnd(B.CreateLShr(Sources[0], B.CreateAnd(Sources[1], 31)),
                       LowBits(Sources[2]));
  return nullptr;
}

/// An index such as mul24(y, WIDTH) must stay open to the optimizer.
static Value *expandConstantFactor(Builder &B, ArrayRef<Value *> Factors) {
  if (none_of(Factors, IsaPred<ConstantInt>))
    return nullptr;
  auto Low = [&](Value *V) {
    return B.CreateAnd(V, maskTrailingOnes<uint32_t>(24));
  };
  Value *First = Low(Factors[0]);
  return B.CreateMul(First, Low(Factors[1]));
}

static Value *lowerCall(CallInst &Call) {
  std::optional<Opcode> Op = findInstruction(Call);
  if (!Op)
    return nullptr;
  Builder B(&Call);
  SmallVector<Value *, 3> Sources(Call.args());
  Value *Plain = Op == Opcode::MulUInt24 ? expandConstantFactor(B, Sources)
                                         : expandConstantField(B, *Op, Sources);
  return Plain ? Plain : B.createALU(*Op, Sources);
}

PreservedAnalyses LowerALUCallsPass::run(Function &F,
                                         FunctionAnalysisManager &) {
  return preserveCFG(replaceEach<CallInst>(F, lowerCall));
}
