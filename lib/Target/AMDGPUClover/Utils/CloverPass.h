//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What the IR passes of the Clover target derive from.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERPASS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERPASS_H

#include "llvm/IR/PassManager.h"
#include "llvm/TargetParser/CloverTargetParser.h"

namespace llvm::clover {

/// A pass that the later ones rely on, so that nothing may skip it.
template <typename Pass> struct RequiredPass : PassInfoMixin<Pass> {
  static bool isRequired() { return true; }
};

/// A required pass whose work depends on the chip.
template <typename Pass> struct ChipPass : RequiredPass<Pass> {
  explicit ChipPass(const Chip &Target) : Target(Target) {}

  const Chip &Target;
};

inline PreservedAnalyses preserveUnless(bool Changed) {
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}

/// For a pass that changes no branch.
inline PreservedAnalyses preserveCFG(bool Changed = true) {
  return Changed ? PreservedAnalyses::allInSet<CFGAnalyses>()
                 : PreservedAnalyses::all();
}

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERPASS_H
