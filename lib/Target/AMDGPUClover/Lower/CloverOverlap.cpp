//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Compares the ranges of bytes that two accesses cover in their loops.
//
//===----------------------------------------------------------------------===//

#include "CloverOverlap.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::clover;

Overlap::Overlap(Instruction &Write, Instruction &Read, ScalarEvolution &SE,
                 const LoopInfo &Loops)
    : Write(Write), Read(Read), Written(MemoryLocation::get(&Write)),
      Loaded(MemoryLocation::get(&Read)), SE(SE), Loops(Loops) {}

static Value *getValue(const SCEV *Number) {
  const auto *Unknown = dyn_cast<SCEVUnknown>(Number);
  return Unknown ? Unknown->getValue() : nullptr;
}

std::optional<Query> clover::getQuery(const SCEV *Number) {
  return getQuery(getValue(Number));
}

/// None of these is ever zero.
static bool isLaunchSize(const SCEV *Number) {
  std::optional<Query> Asked = getQuery(Number);
  return Asked && Asked->isSize();
}

/// Whether it is a sum of products of ids, sizes and the global offset.
static bool isIndexOfItem(const SCEV *Number) {
  if (const auto *Constant = dyn_cast<SCEVConstant>(Number))
    return Constant->getAPInt().isNonNegative();
  if (const auto *Load = dyn_cast_or_null<LoadInst>(getValue(Number)))
    return Load->getPointerAddressSpace() == AMDGPUAS::PARAM_I_ADDRESS;
  if (isa<SCEVAddExpr, SCEVMulExpr, SCEVAddRecExpr>(Number))
    return all_of(Number->operands(), isIndexOfItem);
  return getQuery(Number).has_value();
}

/// Such as a width, under "if (x < width)".
bool Overlap::exceedsIndexOfItem(const SCEV *Number) const {
  constexpr unsigned MaxUses = 256;
  Value *Bound = getValue(Number);
  if (!Bound || Bound->hasNUsesOrMore(MaxUses))
    return false;
  return any_of(Bound->uses(), [&](const Use &U) {
    if (!isa<ICmpInst>(U.getUser()))
      return false;
    const SCEV *Other =
        SE.getSCEV(U.getUser()->getOperand(1 - U.getOperandNo()));
    return isIndexOfItem(Other) &&
           SE.isKnownPredicateAt(CmpInst::ICMP_SLT, Other, Number, &Read);
  });
}

/// Whether the conditions on the way to either access show the relation to 0.
bool Overlap::holds(CmpInst::Predicate Relation, const SCEV *Number) const {
  const SCEV *Zero = SE.getZero(Number->getType());
  return SE.isKnownPredicateAt(Relation, Number, Zero, &Read) ||
         SE.isKnownPredicateAt(Relation, Number, Zero, &Write);
}

bool Overlap::isNonZero(const SCEV *Number) const {
  if (isa<SCEVMulExpr>(Number))
    return all_of(Number->operands(),
                  [&](const SCEV *Factor) { return isNonZero(Factor); });
  return isLaunchSize(Number) || holds(CmpInst::ICMP_NE, Number);
}

std::optional<int64_t> Overlap::findMinimum(const SCEV *Number) const {
  if (const auto *Constant = dyn_cast<SCEVConstant>(Number))
    return Constant->getAPInt().trySExtValue();
  if (isLaunchSize(Number))
    return 1;
  if (const auto *Recurrence = dyn_cast<SCEVAddRecExpr>(Number)) {
    bool Grows = findMinimum(Recurrence->getStepRecurrence(SE)) >= 0;
    return Grows ? findMinimum(Recurrence->getStart()) : std::nullopt;
  }
  if (!isa<SCEVAddExpr, SCEVMulExpr>(Number)) {
    if (holds(CmpInst::ICMP_SGT, Number) || exceedsIndexOfItem(Number))
      return 1;
    return holds(CmpInst::ICMP_SGE, Number) ? std::optional(0) : std::nullopt;
  }

  bool IsSum = isa<SCEVAddExpr>(Number);
  int64_t Result = IsSum ? 0 : 1;
  for (const SCEV *Operand : Number->operands()) {
    std::optional<int64_t> Least = findMinimum(Operand);
    if (!Least || (!IsSum && *Least < 0))
      return std::nullopt;
    Result = IsSum ? Result + *Least : Result * *Least;
    if (!isInt<32>(Result))
      return std::nullopt;
  }
  return Result;
}

bool Overlap::isAtMost(const SCEV *Low, const SCEV *High) const {
  return Low && High && findMinimum(SE.getMinusSCEV(High, Low)) >= 0;
}

/// Bounds \p Offset over all that happens in one iteration of \p Around.
const SCEV *Overlap::findBound(const SCEV *Offset, const Loop *Around,
                               bool IsUpper) const {
  auto Varies = [&](const SCEV *Part) {
    const Loop *Home = nullptr;
    if (const auto *Recurrence = dyn_cast<SCEVAddRecExpr>(Part))
      Home = Recurrence->getLoop();
    else if (const auto *I = dyn_cast_or_null<Instruction>(getValue(Part)))
      Home = Loops.getLoopFor(I->getParent());
    return Home && !Home->contains(Around);
  };
  if (!SCEVExprContains(Offset, Varies))
    return Offset;
  const auto *Recurrence = dyn_cast<SCEVAddRecExpr>(Offset);
  if (!Recurrence || !Recurrence->isAffine() || !Varies(Recurrence))
    return nullptr;

  const SCEV *Step = Recurrence->getStepRecurrence(SE);
  const SCEV *Zero = SE.getZero(Step->getType());
  bool Grows = isAtMost(Zero, Step);
  if (!Grows && !isAtMost(Step, Zero))
    return nullptr;
  if (Grows != IsUpper)
    return findBound(Recurrence->getStart(), Around, IsUpper);
  const SCEV *Last = SE.getSymbolicMaxBackedgeTakenCount(Recurrence->getLoop());
  if (isa<SCEVCouldNotCompute>(Last) || Last->getType() != Step->getType())
    return nullptr;
  return findBound(Recurrence->evaluateAtIteration(Last, SE), Around, IsUpper);
}

Overlap::Range Overlap::findRange(const MemoryLocation &Place,
                                  const Loop *Around) const {
  auto GetAddress = [&](const MemoryLocation &Of) {
    return SE.getSCEV(const_cast<Value *>(Of.Ptr));
  };
  const SCEV *Base = SE.getPointerBase(GetAddress(Written));
  if (Base != SE.getPointerBase(GetAddress(Loaded)) ||
      !isa_and_present<Argument>(getValue(Base)))
    return {};
  const SCEV *Offset = SE.removePointerBase(GetAddress(Place));
  const SCEV *Size = SE.getConstant(Offset->getType(), Place.Size.getValue());
  return {findBound(Offset, Around, /*IsUpper=*/false),
          findBound(SE.getAddExpr(Offset, Size), Around, /*IsUpper=*/true)};
}

bool Overlap::isPossibleWithin(const Loop *Around) const {
  Range First = findRange(Written, Around);
  Range Second = findRange(Loaded, Around);
  return !isAtMost(First.End, Second.Begin) &&
         !isAtMost(Second.End, First.Begin);
}

bool Overlap::needsRaceWithin(const Loop *Around) const {
  Range First = findRange(Written, Around);
  Range Second = findRange(Loaded, Around);
  auto IsOneElement = [&](const Range &Bytes) {
    return Bytes.Begin && Bytes.End &&
           isa<SCEVConstant>(SE.getMinusSCEV(Bytes.End, Bytes.Begin));
  };
  return IsOneElement(First) && IsOneElement(Second) &&
         areInDifferentRows(First.Begin, Second.Begin);
}

/// Returns null unless \p Offset changes by the same in each iteration.
static const SCEV *findStride(const SCEV *Offset, const Loop &Around,
                              ScalarEvolution &SE) {
  if (!Offset)
    return nullptr;
  if (SE.isLoopInvariant(Offset, &Around))
    return SE.getZero(Offset->getType());
  const auto *Recurrence = dyn_cast<SCEVAddRecExpr>(Offset);
  return Recurrence && Recurrence->isAffine() &&
                 Recurrence->getLoop() == &Around
             ? Recurrence->getStepRecurrence(SE)
             : nullptr;
}

bool Overlap::isPossibleAcross(const Loop &Around) const {
  Range First = findRange(Written, &Around);
  Range Second = findRange(Loaded, &Around);
  const SCEV *Stride = findStride(Second.Begin, Around, SE);
  if (!Stride || Stride != findStride(Second.End, Around, SE))
    return true;

  // The next iteration's reads have passed the write, and later ones go on.
  const SCEV *Zero = SE.getZero(Stride->getType());
  if (isAtMost(Zero, Stride) &&
      isAtMost(First.End, SE.getAddExpr(Second.Begin, Stride)))
    return false;
  if (isAtMost(Stride, Zero) &&
      isAtMost(SE.getAddExpr(Second.End, Stride), First.Begin))
    return false;

  // An update in place may go in either direction, by whole elements.
  const auto *Size =
      dyn_cast<SCEVConstant>(SE.getMinusSCEV(Second.End, Second.Begin));
  bool IsInPlace = First.Begin == Second.Begin && First.End == Second.End;
  return !(IsInPlace && Size && isNonZero(Stride) &&
           SE.getConstantMultiple(Stride).uge(Size->getAPInt()));
}
