//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Finds an instruction by its name.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERMNEMONICS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERMNEMONICS_H

#include "AMDGPUClover/ISA/Opcodes.h"
#include "llvm/ADT/Twine.h"
#include <optional>

namespace llvm::clover {

template <typename Op> struct Mnemonic {
  StringLiteral Name;
  Op Code;
};

constexpr Mnemonic<r600::isa::CfOp> CfMnemonics[] = {
#define CF(Name, ...) {#Name, r600::isa::CfOp::Name},
#include "AMDGPUClover/ISA/Opcodes.def"
};
constexpr Mnemonic<r600::isa::AluOp> AluMnemonics[] = {
#define ALU(Name, ...) {#Name, r600::isa::AluOp::Name},
#include "AMDGPUClover/ISA/Opcodes.def"
};
constexpr Mnemonic<r600::isa::FetchOp> FetchMnemonics[] = {
#define FETCH(Name, ...) {#Name, r600::isa::FetchOp::Name},
#include "AMDGPUClover/ISA/Opcodes.def"
};
constexpr Mnemonic<r600::isa::RatOp> RatMnemonics[] = {
#define RAT(Name, ...) {#Name, r600::isa::RatOp::Name},
#include "AMDGPUClover/ISA/Opcodes.def"
};

template <typename Op, size_t Size>
std::optional<Op> lookUp(const Mnemonic<Op> (&Table)[Size], StringRef Name) {
  for (const Mnemonic<Op> &Entry : Table)
    if (Entry.Name.equals_insensitive(Name))
      return Entry.Code;
  return std::nullopt;
}

template <typename... Tables>
std::string describeUnknown(StringRef Name, const Tables &...Known) {
  if (Name.empty())
    return "expected an instruction";
  StringRef Nearest;
  unsigned Least = 3;
  auto Search = [&](const auto &Table) {
    for (const auto &Entry : Table)
      if (unsigned Distance =
              Entry.Name.edit_distance_insensitive(Name, true, Least);
          Distance < Least)
        std::tie(Nearest, Least) = std::pair(Entry.Name, Distance);
  };
  (Search(Known), ...);
  return ("unknown instruction '" + Name + "'" +
          (Nearest.empty() ? "" : "; did you mean '" + Nearest + "'?"))
      .str();
}

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERMNEMONICS_H
