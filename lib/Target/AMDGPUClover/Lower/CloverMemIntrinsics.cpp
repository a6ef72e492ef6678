//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Expands memcpy, memmove and memset into loads and stores.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "AMDGPUClover/Utils/CloverDiagnostics.h"
#include "CloverLower.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;
using namespace llvm::clover;

static void expandInline(MemIntrinsic &Block, uint64_t Bytes) {
  Builder B(&Block);
  auto *Copy = dyn_cast<MemTransferInst>(&Block);
  SmallVector<Value *, 32> Pieces;
  for (uint64_t Done = 0, Size = 0; Done != Bytes; Done += Size) {
    Size = std::min<uint64_t>(bit_floor(Bytes - Done), 16);
    Type *Ty = Size > 4 ? FixedVectorType::get(B.getInt32Ty(), Size / 4)
                        : cast<Type>(B.getIntNTy(Size * 8));
    Pieces.push_back(
        Copy ? B.CreateAlignedLoad(
                   Ty, B.CreatePtrAdd(Copy->getRawSource(), B.getInt32(Done)),
                   commonAlignment(Copy->getSourceAlign().valueOrOne(), Done))
             : B.fromBits(Bits(Size, cast<MemSetInst>(Block).getValue()), Ty));
  }
  // All is read before anything is written, which also suits memmove.
  uint64_t Done = 0;
  for (Value *Piece : Pieces) {
    B.CreateAlignedStore(
        Piece, B.CreatePtrAdd(Block.getRawDest(), B.getInt32(Done)),
        commonAlignment(Block.getDestAlign().valueOrOne(), Done));
    Done += B.getDataLayout().getTypeStoreSize(Piece->getType());
  }
}

/// A loop over dwords, or over four at a time, if the length and the alignments
/// allow it.
static bool expandAsDwordLoop(MemIntrinsic &Block) {
  auto *Copy = dyn_cast<MemTransferInst>(&Block);
  unsigned Zeros = computeKnownBits(Block.getLength(), Block.getDataLayout())
                       .countMinTrailingZeros();
  if (isa<MemMoveInst>(Block) || Block.getDestAlign().valueOrOne() < Align(4) ||
      (Copy && Copy->getSourceAlign().valueOrOne() < Align(4)) || Zeros < 2)
    return false;
  unsigned Bytes = Zeros >= 4 ? 16 : 4;
  Builder Before(&Block);
  Value *Count = Before.CreateLShr(
      Before.CreateZExtOrTrunc(Block.getLength(), Before.getInt32Ty()),
      Log2_32(Bytes));
  Instruction *IfAny = SplitBlockAndInsertIfThen(Before.CreateIsNotNull(Count),
                                                 &Block, /*Unreachable=*/false);
  auto [Body, Index] =
      SplitBlockAndInsertSimpleForLoop(Count, IfAny->getIterator());
  Builder B(Body);
  Type *Ty = B.getInt32Ty();
  if (Bytes != 4)
    Ty = FixedVectorType::get(Ty, Bytes / 4);
  Value *Offset = B.CreateShl(Index, Log2_32(Bytes));
  B.CreateAlignedStore(
      Copy ? B.CreateAlignedLoad(
                 Ty, B.CreatePtrAdd(Copy->getRawSource(), Offset),
                 commonAlignment(*Copy->getSourceAlign(), Bytes))
           : B.fromBits(Bits(Bytes, cast<MemSetInst>(Block).getValue()), Ty),
      B.CreatePtrAdd(Block.getRawDest(), Offset),
      commonAlignment(*Block.getDestAlign(), Bytes));
  return true;
}

PreservedAnalyses LowerMemIntrinsicsPass::run(Function &F,
                                              FunctionAnalysisManager &FAM) {
  constexpr uint64_t MaxInlineBytes = 256;
  const TargetTransformInfo &TTI = FAM.getResult<TargetIRAnalysis>(F);
  SmallVector<MemIntrinsic *> Blocks = collect<MemIntrinsic>(F);
  for (MemIntrinsic *Block : Blocks) {
    auto *Length = dyn_cast<ConstantInt>(Block->getLength());
    if (Length && Length->getZExtValue() <= MaxInlineBytes) {
      expandInline(*Block, Length->getZExtValue());
    } else if (!expandAsDwordLoop(*Block)) {
      if (auto *Set = dyn_cast<MemSetInst>(Block))
        expandMemSetAsLoop(Set);
      else if (auto *Copy = dyn_cast<MemCpyInst>(Block))
        expandMemCpyAsLoop(Copy, TTI);
      else if (!expandMemMoveAsLoop(cast<MemMoveInst>(Block), TTI))
        reportError(F, "cannot move memory between these address spaces",
                    Block->getDebugLoc());
    }
    Block->eraseFromParent();
  }
  return preserveUnless(!Blocks.empty());
}
