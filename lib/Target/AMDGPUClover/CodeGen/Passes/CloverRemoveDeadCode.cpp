//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Marks what the effects need, and removes the rest.
//
//===----------------------------------------------------------------------===//

#include "CloverPasses.h"

using namespace llvm;
using namespace llvm::clover;

static bool hasEffect(const Inst &I) {
  // What the selector makes of LDS is all volatile, even a read that is left
  // over.
  return I.has(OpcodeInfo::Writes | OpcodeInfo::Orders | OpcodeInfo::Branch) ||
         (I.IsVolatile && !I.has(OpcodeInfo::LDS));
}

void clover::removeDeadCode(Kernel &K) {
  std::vector<SmallVector<const Inst *, 1>> Definitions(K.Values.size());
  std::vector<const Inst *> Worklist;
  for (const Block &B : K.Blocks)
    for (const Inst &I : B.Instructions) {
      if (hasEffect(I))
        Worklist.push_back(&I);
      for (ValueID V : I.definedValues())
        Definitions[V].push_back(&I);
    }

  std::vector<bool> IsUsed(K.Values.size());
  while (!Worklist.empty()) {
    const Inst *I = Worklist.back();
    Worklist.pop_back();
    for (ValueID V : I->usedValues())
      if (!IsUsed[V]) {
        IsUsed[V] = true;
        append_range(Worklist, Definitions[V]);
      }
  }

  for (Block &B : K.Blocks) {
    for (Inst &I : B.Instructions)
      for (ValueID &V : I.Results)
        V = V != NoValue && IsUsed[V] ? V : NoValue;
    erase_if(B.Instructions, [](const Inst &I) {
      return !hasEffect(I) && I.definedValues().empty();
    });
  }
}
