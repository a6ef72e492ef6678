//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Runs all rules over a program, and says how much each one weighs.
//
//===----------------------------------------------------------------------===//

#include "Findings.h"
#include <algorithm>
#include <map>

namespace r600::isa {

Severity getSeverity(const Fault &F) {
  static constexpr std::string_view Hazards[] = {"address-slot", "queue-cycle",
                                                 "raw-store"};
  static constexpr std::string_view Disputed[] = {
      "barrier-clause", "fetch-size",   "group-size", "half-rounding",
      "indexed-write",  "masked-store", "write-paths"};
  if (llvm::is_contained(Hazards, F.rule()))
    return Severity::Hazard;
  return llvm::is_contained(Disputed, F.rule()) ? Severity::Disputed
                                                : Severity::Fatal;
}

void Findings::report(const Fault &F) {
  auto HasSameRule = [&](const Fault &Earlier) {
    return std::string_view(Earlier.rule()) == F.rule();
  };
  auto IsMilder = [&](const Fault &Earlier) {
    return getSeverity(Earlier) > getSeverity(F);
  };
  if (llvm::none_of(Faults, HasSameRule))
    Faults.insert(llvm::find_if(Faults, IsMilder), F);
}

void Findings::checkGpr(unsigned Gpr, uint32_t Address) {
  if (Gpr >= Limits.Gprs)
    report("gpr-count", Address,
           format("R%u is used, but the kernel declares %u GPRs", Gpr,
                  Limits.Gprs));
}

/// The count of an oversized ALU clause wraps around, which leaves a gap of a
/// whole clause before the next one.
static void checkClauseGaps(const Program &P, Findings &Found) {
  std::map<uint32_t, const CfInst *> Clauses;
  for (const CfInst &Cf : P.Insts)
    if (Cf.ClauseBytes != 0)
      Clauses[Cf.ClauseAddress] = &Cf;
  const CfInst *Last = nullptr;
  for (auto [Address, Cf] : Clauses) {
    if (Last && Last->Info->Kind == CfInfo::Alu &&
        Address >= Last->ClauseAddress + Last->ClauseBytes + MaxAluClauseBytes)
      Found.report("clause-size", Last->Address,
                   format("the ALU clause takes %u slots; the limit is 128",
                          (Address - Last->ClauseAddress) / 8));
    Last = Cf;
  }
}

std::vector<Fault> validate(const Program &P, const Chip &C, Declared Limits,
                            Intent Known) {
  Findings Found(Limits);
  if (Limits.Gprs > MaxGprs)
    Found.report("gpr-count", 0,
                 format("the kernel declares %u GPRs; the limit is %u",
                        Limits.Gprs, MaxGprs));
  for (const CfInst &Cf : P.Insts) {
    if (Cf.Info->Kind == CfInfo::Alu)
      checkAluClause(Cf, C, Found);
    if (Cf.Info->Kind == CfInfo::Fetch)
      checkFetchClause(Cf, C, Found);
    if (Cf.Info->Kind == CfInfo::Rat || Cf.Info->Kind == CfInfo::Scratch)
      checkExport(Cf, C, Found);
  }
  checkClauseGaps(P, Found);
  checkControlFlow(P, C, Found);
  if (Known.AllMayAlias)
    checkWritePaths(P, Found);
  if (unsigned Most = C.maxGroupSize(Limits.Gprs, Limits.StackEntries);
      Most < Known.RequiredItems)
    Found.report(
        Fault("group-size",
              format("it requires work-groups of %u items, and %s holds %u",
                     Known.RequiredItems, C.Name, Most)));
  return std::move(Found.Faults);
}

} // namespace r600::isa
