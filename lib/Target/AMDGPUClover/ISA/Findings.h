//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What the parts of the validator share. Their comments cite sections of the
/// Evergreen manual, "Evergreen-Family Instruction Set Architecture", unless
/// they name Cayman's, "HD 6900 Series Instruction Set Architecture".
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_FINDINGS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_FINDINGS_H

#include "Validator.h"
#include <bitset>

namespace r600::isa {

using ChannelSet = std::bitset<size_t(NumGprNames) * 4>;

/// Keeps the first breach of each rule, the gravest first.
class Findings {
public:
  explicit Findings(Declared Limits) : Limits(Limits) {}

  void report(const Fault &F);
  void report(const char *Rule, uint32_t Address, const std::string &Detail) {
    report(Fault(Rule, Address, Detail));
  }
  void checkGpr(unsigned Gpr, uint32_t Address);

  Declared Limits;
  std::vector<Fault> Faults;
};

void checkAluClause(const CfInst &Cf, const Chip &C, Findings &Found);
void checkFetchClause(const CfInst &Cf, const Chip &C, Findings &Found);
void checkExport(const CfInst &Cf, const Chip &C, Findings &Found);
void checkWritePaths(const Program &P, Findings &Found);
void checkControlFlow(const Program &P, const Chip &C, Findings &Found);

} // namespace r600::isa

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_FINDINGS_H
