//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Numbers the instructions in the order of the control flow.
//
//===----------------------------------------------------------------------===//

#include "CloverArrayLifetimes.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/Analysis/CaptureTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace llvm::clover;

ArrayLifetimes::ArrayLifetimes(Function &F, ArrayRef<AllocaInst *> All)
    : Arrays(All.begin(), All.end()),
      Markers(F, Arrays, StackLifetime::LivenessType::May) {
  if (Arrays.size() < 2)
    return;
  Markers.run();
  unsigned Time = UINT_MAX;
  for (auto Part = scc_begin(&F); !Part.isAtEnd(); ++Part, --Time) {
    bool IsLoop = Part.hasCycle();
    for (const BasicBlock *Block : *Part)
      for (const Instruction &I : reverse(*Block))
        if (isa<LoadInst, StoreInst>(I))
          Times[&I] = IsLoop ? Time : --Time;
  }
  // A program may compare the addresses that it has taken.
  for (const AllocaInst *Array : Arrays)
    Spans[Array] =
        PointerMayBeCaptured(Array, /*ReturnCaptures=*/true, UINT_MAX)
            ? std::pair(0U, UINT_MAX)
            : std::pair(UINT_MAX, 0U);
}

void ArrayLifetimes::addAccess(const AllocaInst *Array,
                               const Instruction *Access) {
  if (auto Time = Times.find(Access); Time != Times.end()) {
    auto &[First, Last] = Spans[Array];
    First = std::min(First, Time->second);
    Last = std::max(Last, Time->second);
  }
}

bool ArrayLifetimes::overlap(const AllocaInst *A, const AllocaInst *B) const {
  return Spans.at(A).first <= Spans.at(B).second &&
         Spans.at(B).first <= Spans.at(A).second &&
         Markers.getLiveRange(A).overlaps(Markers.getLiveRange(B));
}
