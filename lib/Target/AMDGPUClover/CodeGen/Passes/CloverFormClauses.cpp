//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Makes each clause as long as it can be.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/CodeGen/IR/CloverIssueRules.h"
#include "CloverPasses.h"

using namespace llvm;
using namespace llvm::clover;

static bool needsPrevious(ArrayRef<Inst> Bundle) {
  return any_of(Bundle, [](const Inst &I) {
    return I.IsGlued || any_of(I.Sources, std::mem_fn(&Operand::IsForwarded));
  });
}

/// Takes the bundles that no end of a clause may come between.
static ClauseUsage takeChain(const Kernel &K, ArrayRef<Inst> &Rest) {
  ClauseUsage Chain;
  while (true) {
    Chain.addBundle(K, takeBundle(Rest));
    ArrayRef<Inst> Next = Rest.drop_while(std::mem_fn(&Inst::isTransparent));
    if (ArrayRef<Inst> Copy = Next;
        Next.empty() || !needsPrevious(takeBundle(Copy)))
      return Chain;
    Rest = Next;
  }
}

/// Whether no allocation could give the two different registers.
static bool shareRegister(const Kernel &K, ValueID A, ValueID B) {
  const ValueInfo &X = K.Values[A], &Y = K.Values[B];
  return A == B || (X.Group && X.Group == Y.Group) ||
         (X.Location && X.Location == Y.Location);
}

/// A fetch cannot take its address from a register that its clause writes.
static bool canFollow(const Kernel &K, const Inst &Fetch,
                      ArrayRef<const Inst *> Clause) {
  for (const Inst *Earlier : Clause)
    for (ValueID Result : Earlier->definedValues())
      for (ValueID Address : Fetch.usedValues())
        if (shareRegister(K, Result, Address))
          return false;
  return !Clause.empty() && Clause.size() != MaxFetchesInClause;
}

static void formClausesIn(const Kernel &K, Block &B) {
  std::optional<ClauseUsage> Bundles;
  SmallVector<const Inst *, MaxFetchesInClause> Fetches;
  for (ArrayRef<Inst> Rest = B.Instructions; !Rest.empty();) {
    Inst &I = B.Instructions[B.Instructions.size() - Rest.size()];
    if (I.getUnit() == Unit::ALU) {
      ClauseUsage Chain = takeChain(K, Rest);
      if (Bundles)
        Bundles->append(Chain);
      I.StartsClause = !Bundles || !Bundles->fits();
      if (I.StartsClause)
        Bundles = Chain;
      Fetches.clear();
      continue;
    }
    Rest = Rest.drop_front();
    if (I.isTransparent())
      continue;
    Bundles.reset();
    bool IsFetch = I.getUnit() == Unit::Fetch;
    I.StartsClause = IsFetch && !canFollow(K, I, Fetches);
    if (I.StartsClause || !IsFetch)
      Fetches.clear();
    if (IsFetch)
      Fetches.push_back(&I);
  }
}

void clover::formClauses(Kernel &K) {
  for (Block &B : K.Blocks)
    formClausesIn(K, B);
}
