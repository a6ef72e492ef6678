//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Takes the members of structs and arrays straight from where they were put
/// in, so that no aggregate hides a vector from the scalarizer.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "CloverLower.h"
#include <map>

using namespace llvm;
using namespace llvm::clover;

namespace {

/// The indices that lead to a member which is not an aggregate itself.
using Path = SmallVector<unsigned, 4>;

class AggregateSplitter {
public:
  void run(Function &F);

private:
  Value *getMember(Value *Aggregate, Path Indices);
  Value *createMember(Instruction &Aggregate, const Path &Indices);

  std::map<std::pair<Value *, Path>, Value *> Members;
  /// The phis whose members have no inputs yet.
  SmallVector<std::pair<PHINode *, Path>> OpenPhis;
};

} // namespace

Value *AggregateSplitter::getMember(Value *Aggregate, Path Indices) {
  while (!Indices.empty()) {
    if (auto *Known = dyn_cast<Constant>(Aggregate)) {
      Aggregate = Known->getAggregateElement(Indices.front());
      Indices.erase(Indices.begin());
    } else if (auto *Extract = dyn_cast<ExtractValueInst>(Aggregate)) {
      Aggregate = Extract->getAggregateOperand();
      Indices.insert(Indices.begin(), Extract->idx_begin(), Extract->idx_end());
    } else if (auto *Insert = dyn_cast<InsertValueInst>(Aggregate)) {
      size_t Depth = Insert->getNumIndices();
      bool Holds = ArrayRef(Indices).take_front(Depth) == Insert->getIndices();
      Aggregate = Insert->getOperand(Holds);
      if (Holds)
        Indices.erase(Indices.begin(), Indices.begin() + Depth);
    } else {
      Value *&Member = Members[{Aggregate, Indices}];
      if (!Member)
        Member = createMember(*cast<Instruction>(Aggregate), Indices);
      return Member;
    }
  }
  return Aggregate;
}

Value *AggregateSplitter::createMember(Instruction &Aggregate,
                                       const Path &Indices) {
  Builder B(&Aggregate);
  auto OfOperand = [&](unsigned N) {
    return getMember(Aggregate.getOperand(N), Indices);
  };
  if (auto *Phi = dyn_cast<PHINode>(&Aggregate)) {
    OpenPhis.emplace_back(Phi, Indices);
    return B.CreatePHI(
        ExtractValueInst::getIndexedType(Phi->getType(), Indices),
        Phi->getNumIncomingValues());
  }
  if (auto *Select = dyn_cast<SelectInst>(&Aggregate)) {
    Value *IfTrue = OfOperand(1);
    return B.CreateSelect(Select->getCondition(), IfTrue, OfOperand(2));
  }
  if (isa<FreezeInst>(Aggregate))
    return B.CreateFreeze(OfOperand(0));
  B.SetInsertPoint(Aggregate.getNextNode());
  return B.CreateExtractValue(&Aggregate, Indices);
}

void AggregateSplitter::run(Function &F) {
  // What a call returns is as near to its members as one can get.
  SmallVector<ExtractValueInst *> Extracts =
      collect<ExtractValueInst>(F, [](ExtractValueInst &I) {
        return !I.getType()->isAggregateType() &&
               !isa<CallInst>(I.getAggregateOperand());
      });
  SmallVector<WeakTrackingVH> Found;
  for (ExtractValueInst *I : Extracts)
    Found.push_back(getMember(I->getAggregateOperand(), Path(I->getIndices())));
  while (!OpenPhis.empty()) {
    auto [Phi, Indices] = OpenPhis.pop_back_val();
    for (auto [Input, From] : zip(Phi->incoming_values(), Phi->blocks()))
      cast<PHINode>(Members[{Phi, Indices}])
          ->addIncoming(getMember(Input, Indices), From);
  }
  for (auto [I, Member] : zip(Extracts, Found))
    replaceAndErase(*I, Member);
}

PreservedAnalyses SplitAggregatesPass::run(Function &F,
                                           FunctionAnalysisManager &) {
  AggregateSplitter().run(F);
  return preserveCFG();
}
