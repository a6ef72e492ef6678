//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Prints a Program, in the syntax of docs/assembly.md.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_DISASSEMBLER_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_DISASSEMBLER_H

#include "Program.h"
#include <map>

namespace r600::isa {

/// The letter of each channel, and then of each Selector.
constexpr std::string_view SelectorNames = "xyzw01?_";
constexpr std::string_view SlotNames = "xyzwt";
/// By the field's value.
constexpr const char *OutputModifierNames[] = {"", "*2", "*4", "/2"};

/// A clause that does not list its windows has those that this adds, in the
/// order of its sources. Returns which one holds the element, if any can.
std::optional<unsigned> lockConstant(ConstantWindows &Windows, unsigned Buffer,
                                     unsigned Element, bool MayAdd = true);

struct ListingLine {
  uint32_t Address;
  /// Whether this belongs to the clause of the last line that does not.
  bool InClause;
  std::string Text;
};

/// What to print in place of numbers, by address.
struct Symbols {
  /// The name of a control-flow instruction.
  std::map<uint32_t, std::string> Labels;
  /// The expression that a literal stands for.
  std::map<uint32_t, std::string> Literals;
};

/// Lists each clause right after the instruction that starts it.
std::vector<ListingLine> disassemble(const Program &P,
                                     const Symbols &Names = {});

std::string toString(const AluInst &I, const CfInst &Clause);
std::string toString(const FetchInst &F);
std::string toString(const CfInst &Cf);

} // namespace r600::isa

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_DISASSEMBLER_H
