//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// MC's parser recurses and expands without bound. This stops input that would
/// exhaust the stack or the memory, before it does.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERLIMITS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERLIMITS_H

#include "llvm/MC/MCParser/MCAsmParser.h"

namespace llvm::clover {

/// The functions return true after an error.
class ParserLimits {
public:
  explicit ParserLimits(MCAsmParser &Parser) : Parser(Parser) {}

  /// Takes a directive of MC's own, and leaves its operands for MC to read.
  bool checkDirective(StringRef Name, SMLoc Loc);
  /// Before each operand of an expression.
  bool checkExpression();

private:
  bool spend(uint64_t Bytes, SMLoc Loc);

  MCAsmParser &Parser;
  /// What macros and repetitions have expanded to, roughly.
  uint64_t Expanded = 0;
  /// The text that is known to hold no long expression.
  StringRef Checked;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERLIMITS_H
