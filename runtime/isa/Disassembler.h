// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Prints a Program.

#ifndef R600_CLOVER_RUNTIME_ISA_DISASSEMBLER_H
#define R600_CLOVER_RUNTIME_ISA_DISASSEMBLER_H

#include "isa/Program.h"

namespace r600::isa {

struct ListingLine {
  uint32_t Address;
  /// Whether this belongs to the clause of the last line that does not.
  bool InClause;
  std::string Text;
};

/// Lists each clause right after the instruction that starts it.
std::vector<ListingLine> disassemble(const Program &P);

std::string toString(const AluInst &I, const CfInst &Clause);
std::string toString(const FetchInst &F);
std::string toString(const CfInst &Cf);

} // namespace r600::isa

#endif // R600_CLOVER_RUNTIME_ISA_DISASSEMBLER_H
