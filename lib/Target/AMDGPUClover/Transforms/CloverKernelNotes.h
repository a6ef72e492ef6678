//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What the lowering tells the code generator about a kernel. It travels in the
/// kernel's attributes.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_TRANSFORMS_CLOVERKERNELNOTES_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_TRANSFORMS_CLOVERKERNELNOTES_H

#include "llvm/IR/Function.h"

namespace llvm::clover {

struct KernelNotes {
  /// A set of DriverFeature.
  uint32_t Needs = 0;
  /// The work-items that reqd_work_group_size asks for, or 0.
  unsigned RequiredItems = 0;
  /// Those that a valid launch by Mesa may have, which ignores that attribute.
  unsigned ItemsUnderMesa = 0;
  /// The name of a buffer whose writes the kernel may read again.
  StringRef Reread;

  static KernelNotes read(const Function &F);
  void write(Function &F) const;

  /// The size of a work-group that must fit.
  unsigned getItems() const;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_TRANSFORMS_CLOVERKERNELNOTES_H
