//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Properties of instructions and operands.
//
//===----------------------------------------------------------------------===//

#include "CloverKernel.h"
#include "MCTargetDesc/R600MCTargetDesc.h"
#include "R600Defines.h"
#include "R600Subtarget.h"

using namespace llvm;
using namespace llvm::clover;

unsigned Operand::getInlineRegister() const {
  if (Kind != Literal || Symbol)
    return 0;
  switch (Number) {
  case 0:
    return R600::ZERO;
  case 1:
    return R600::ONE_INT;
  case 0xFFFFFFFF:
    return R600::MINUS_ONE_INT;
  case 0x3F000000:
    return R600::HALF;
  case 0x3F800000:
    return R600::ONE;
  default:
    return 0;
  }
}

Inst Inst::copy(ValueID To, Operand From, DebugLoc Loc) {
  if (From.Kind == Operand::Undefined)
    return {Define, 0, {To}, {}, std::move(Loc)};
  return {ALU, R600::MOV, {To}, {From}, std::move(Loc)};
}

bool Inst::isCopy() const {
  return Opcode == R600::MOV && Op.Kind == Operation::None &&
         Sources[0].isValue() && !Sources[0].hasModifiers();
}

SmallVector<Operand, 3> Inst::getSourcesOfPart(unsigned Part) const {
  if (!isDouble())
    return Sources;
  // The last slot takes the low halves.
  SmallVector<Operand, 3> Halves;
  for (unsigned I = Part + 1 == SlotCount ? 0 : 1; I < Sources.size(); I += 2)
    Halves.push_back(Sources[I]);
  return Halves;
}

bool KernelCode::isLDS(const Inst &I) const {
  return I.Kind == Inst::ALU && ST->getInstrInfo()->isLDSInstr(I.Opcode);
}

Shape KernelCode::getShape(const Inst &I) const {
  if (I.isDouble())
    return I.Opcode == R600::MUL_64 || I.Opcode == R600::FMA_64 ? Shape::Four64
                                                                : Shape::Pair64;
  if (isLDS(I) || I.Kind == Inst::Barrier)
    return Shape::LDS;
  if (I.IsGlued || I.Kind == Inst::Branch)
    return Shape::Vector;

  const R600InstrInfo &TII = *ST->getInstrInfo();
  switch (I.Opcode) {
  case R600::FLT_TO_INT_eg:
  case R600::MULHI_INT_cm24:
  case R600::MULHI_UINT_cm24:
    return Shape::Vector;
  case R600::MULLO_INT_cm:
  case R600::MULLO_UINT_cm:
  case R600::MULHI_INT_cm:
  case R600::MULHI_UINT_cm:
    return Shape::Four;
  case R600::SQRT_IEEE:
    return ST->hasCaymanISA() ? Shape::Three : Shape::Trans;
  default:
    break;
  }
  if (TII.get(I.Opcode).TSFlags & R600_InstFlag::VECTOR)
    return Shape::Three;
  if (TII.isTransOnly(I.Opcode))
    return Shape::Trans;
  return ST->hasCaymanISA() || TII.isVectorOnly(I.Opcode) ? Shape::Vector
                                                          : Shape::Any;
}

static bool isLDSRead(const Inst &I) {
  using namespace R600;
  return is_contained({LDS_READ_RET, LDS_BYTE_READ_RET, LDS_UBYTE_READ_RET,
                       LDS_SHORT_READ_RET, LDS_USHORT_READ_RET},
                      I.Opcode);
}

static bool hasEffect(const KernelCode &K, const Inst &I) {
  return (I.Kind != Inst::Define && I.Kind != Inst::ALU &&
          I.Kind != Inst::Fetch) ||
         (K.isLDS(I) && !isLDSRead(I)) ||
         I.Op.Kind == Operation::WriteIndexed || (I.Op.Aliases & IsVolatile);
}

void clover::removeDeadCode(KernelCode &K) {
  std::vector<SmallVector<const Inst *, 1>> Definitions(K.Values.size());
  std::vector<const Inst *> Worklist;
  for (const Block &B : K.Blocks)
    for (const Inst &I : B.Instructions) {
      if (hasEffect(K, I))
        Worklist.push_back(&I);
      for (ValueID V : I.Results)
        Definitions[V].push_back(&I);
    }

  std::vector<bool> IsUsed(K.Values.size());
  while (!Worklist.empty()) {
    const Inst *I = Worklist.back();
    Worklist.pop_back();
    for (const Operand &Source : I->Sources)
      if (Source.isValue() && !IsUsed[Source.Number]) {
        IsUsed[Source.Number] = true;
        append_range(Worklist, Definitions[Source.Number]);
      }
  }

  for (Block &B : K.Blocks) {
    for (Inst &I : B.Instructions)
      std::replace_if(
          I.Results.begin(), I.Results.end(),
          [&](ValueID V) { return !IsUsed[V]; }, NoValue);
    erase_if(B.Instructions, [&](const Inst &I) {
      return !hasEffect(K, I) &&
             count(I.Results, NoValue) == ptrdiff_t(I.Results.size());
    });
  }
}
