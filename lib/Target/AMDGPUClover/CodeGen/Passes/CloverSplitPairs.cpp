//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// A read of LDS leaves its result in a queue, and an index goes through the
/// address register. Both take a second instruction, in the next bundle.
//
//===----------------------------------------------------------------------===//

#include "CloverPasses.h"

using namespace llvm;
using namespace llvm::clover;

static bool isPair(const Inst &I) {
  return I.isIndexed() || (I.has(OpcodeInfo::LDS) && !I.Results.empty());
}

/// Makes \p I the second half, and returns the first, if it needs one.
static std::optional<Inst> split(Inst &I) {
  if (!I.isIndexed()) {
    Inst Pop = Inst::copy(I.Results.pop_back_val(), {Operand::Queue}, I.Loc);
    Pop.IsGlued = true;
    return std::exchange(I, Pop);
  }
  Operand Index = I.Sources.front();
  I.Sources.erase(I.Sources.begin());
  I.IsGlued = !Index.isNumber() || Index.Number >= I.Mode;
  if (I.IsGlued)
    return Inst({Opcode::SetAddress}, {}, Index, I.Loc);
  I.Offset = Index.Number;
  return std::nullopt;
}

void clover::splitPairs(Kernel &K) {
  for (Block &B : K.Blocks) {
    if (none_of(B.Instructions, isPair))
      continue;
    for (Inst &I : std::exchange(B.Instructions, {})) {
      if (std::optional<Inst> First = isPair(I) ? split(I) : std::nullopt)
        B.Instructions.push_back(std::move(*First));
      B.Instructions.push_back(std::move(I));
    }
  }
}
