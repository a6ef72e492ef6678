// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Looks at barriers, divisions, write paths and the size of a group.

#include "isa/Doubts.h"
#include <algorithm>

namespace r600::isa {

using Doubt = std::optional<Fault>;

static Doubt checkBarriers(const CfInst &Cf) {
  const AluInst *Barrier = nullptr;
  bool HasState = false;
  for (const Bundle &B : Cf.Bundles) {
    HasState |= Barrier != nullptr;
    for (const AluInst &I : B.Insts) {
      HasState |= I.UpdateExecMask || I.Op == AluOp::MOVA_INT;
      if (I.Op == AluOp::GROUP_BARRIER && !Barrier)
        Barrier = &I;
    }
  }
  if (!Barrier || !HasState)
    return std::nullopt;
  return Fault("barrier-clause", Barrier->Address,
               "a barrier does not end its clause, or shares it with a branch "
               "or an index");
}

/// LLVM's division needs an estimate that is never too high.
static Doubt checkDivision(const CfInst &Cf) {
  constexpr uint32_t CaymanScale = 0x4F7FFFFE;
  for (const Bundle &B : Cf.Bundles)
    for (const AluInst &I : B.Insts)
      if (I.Op == AluOp::RECIP_UINT ||
          (I.Op == AluOp::MUL_IEEE && I.Src[1].Kind == Source::Literal &&
           I.Src[1].Index == CaymanScale))
        return Fault("division", I.Address,
                     "a quotient rests on how the card rounds a reciprocal");
  return std::nullopt;
}

/// Mesa's older compiler lets the trans slot win. Its newer one avoids the
/// case.
static Doubt checkTwinResults(const CfInst &Cf) {
  for (const Bundle &B : Cf.Bundles) {
    const AluInst *Trans = B.inSlot(TransSlot);
    const AluInst *Twin = Trans ? B.inSlot(Trans->Chan) : nullptr;
    if (Twin && Twin->Write && Trans->Write && Twin->Gpr == Trans->Gpr &&
        Twin->Relative == Trans->Relative &&
        Twin->Predicated == Trans->Predicated)
      return Fault("slot", Trans->Address, "two slots write the same register");
  }
  return std::nullopt;
}

/// Sees only the writes with no branch between them.
static Doubt checkWritePaths(const Program &P) {
  const CfInst *Last = nullptr;
  for (const CfInst &Cf : P.Insts) {
    if (Cf.Op == CfOp::WAIT_ACK || Cf.Info->Kind == CfInfo::Branch ||
        Cf.PopCount != 0)
      Last = nullptr;
    if (Cf.Info->Kind != CfInfo::Rat || Cf.Export.Rat != 0)
      continue;
    if (Last && Last->Op != Cf.Op)
      return Fault("write-paths", Cf.Address,
                   "a write may overtake one that takes the other path");
    Last = &Cf;
  }
  return std::nullopt;
}

std::vector<Fault> findDoubts(const Program &P, const Chip &C, Intent Known) {
  std::vector<Fault> Doubts;
  auto Add = [&](const Doubt &D) {
    if (D)
      Doubts.push_back(*D);
    return D.has_value();
  };
  for (auto Check : {checkBarriers, checkDivision, checkTwinResults})
    for (const CfInst &Cf : P.Insts)
      if (Add(Check(Cf)))
        break;
  if (Known.AllMayAlias)
    Add(checkWritePaths(P));
  if (unsigned Most = C.maxGroupSize(Known.Gprs, Known.StackEntries);
      Most < Known.RequiredItems)
    Doubts.emplace_back(
        "group-size",
        format("it requires work-groups of %u items, and %s holds %u",
               Known.RequiredItems, C.Name, Most));
  return Doubts;
}

} // namespace r600::isa
