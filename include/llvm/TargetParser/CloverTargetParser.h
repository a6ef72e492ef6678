//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Which triples and chips make a Clover target.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_TARGETPARSER_CLOVERTARGETPARSER_H
#define LLVM_TARGETPARSER_CLOVERTARGETPARSER_H

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace llvm {

class Triple;

namespace clover {

constexpr StringLiteral DefaultChip = "cypress";

/// On a function that -cl-fp32-correctly-rounded-divide-sqrt applies to.
constexpr StringLiteral CorrectRoundingAttribute = "clover-rounded-divide-sqrt";

/// Explains what is wrong with a triple whose vendor is Clover, or with a chip.
Error checkTarget(const Triple &TT, StringRef Chip);

/// Splits at commas, and names each chip once. "all" is every chip, with the
/// default first.
SmallVector<StringRef> parseChipList(StringRef List);

/// The chips with a fused multiply-add are also those with double precision.
bool hasFMA(StringRef Chip);

/// Four slots in a bundle, and no fifth for transcendentals.
bool isCayman(StringRef Chip);

/// What AMD's own driver and compiler call the chip.
std::string getAMDName(StringRef Chip);

/// The archive of the built-ins, from Clang's resource directory.
StringRef getBuiltinsFile(StringRef Chip);

// All wavefronts of a work-group share the registers and the stack of one SIMD.

/// What one work-item can have.
constexpr unsigned MaxGPRs = 124;
/// What each can have in a group of \p Items.
unsigned getGPRBudget(StringRef Chip, unsigned Items);
/// The most work-items that fit, whatever else limits a group.
unsigned getMaxGroupSize(StringRef Chip, unsigned GPRs, unsigned StackEntries);

} // namespace clover
} // namespace llvm

#endif // LLVM_TARGETPARSER_CLOVERTARGETPARSER_H
