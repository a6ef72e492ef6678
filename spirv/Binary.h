// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// A SPIR-V module as a list of instructions. SPIRV-Tools does the parsing and
/// the validation.

#ifndef R600_CLOVER_SPIRV_BINARY_H
#define R600_CLOVER_SPIRV_BINARY_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/Error.h"
#include <spirv/unified1/spirv.hpp11>

namespace r600::spirv {

using Id = uint32_t;
using spv::Op;

struct Instruction {
  /// Returns the string that starts at operand \p First.
  std::string getString(size_t First) const;
  void addString(llvm::StringRef Text);

  Op Code;
  /// Each is 0 if the instruction has none.
  Id Type = 0, Result = 0;
  /// The words after those two.
  llvm::SmallVector<uint32_t, 6> Operands = {};
};

struct Binary {
  static llvm::Expected<Binary> parse(llvm::StringRef Bytes);
  std::string write() const;
  Id makeId() { return Bound++; }

  uint32_t Version = 0, Generator = 0;
  /// All ids are less.
  Id Bound = 0;
  std::vector<Instruction> Instructions;
};

std::vector<uint32_t> toWords(llvm::StringRef Bytes);
/// Takes the versions up to 1.\p Minor.
llvm::Error validate(llvm::StringRef Bytes, unsigned Minor = 6);
/// Returns a name such as "OpLoad".
std::string getName(Op Code);

} // namespace r600::spirv

#endif // R600_CLOVER_SPIRV_BINARY_H
