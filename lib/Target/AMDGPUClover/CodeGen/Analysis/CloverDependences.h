//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What must come before what, within one block.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_ANALYSIS_CLOVERDEPENDENCES_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_ANALYSIS_CLOVERDEPENDENCES_H

#include "AMDGPUClover/CodeGen/IR/CloverKernel.h"

namespace llvm::clover {

struct DependenceNode {
  struct Edge {
    unsigned To;
    /// A bundle reads before it writes, so such a successor may share it.
    bool AllowsSameBundle;
  };

  SmallVector<Edge, 4> Successors;
  unsigned Predecessors = 0;
  /// The longest way from here to the block's end.
  unsigned Height = 0;
  bool LeadsToFetch = false;
};

/// Has a node for each instruction.
std::vector<DependenceNode> findDependences(const Kernel &K, const Block &B);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_ANALYSIS_CLOVERDEPENDENCES_H
