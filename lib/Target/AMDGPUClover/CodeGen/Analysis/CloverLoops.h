//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The order of a kernel's blocks, and its natural loops.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_ANALYSIS_CLOVERLOOPS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_ANALYSIS_CLOVERLOOPS_H

#include "AMDGPUClover/CodeGen/IR/CloverKernel.h"

namespace llvm::clover {

constexpr unsigned NoBlock = ~0U;

/// By block.
std::vector<SmallVector<unsigned, 2>> findPredecessors(const Kernel &K);

/// A loop is named by its header, and NoBlock stands for the whole kernel.
class LoopNest {
public:
  explicit LoopNest(const Kernel &K);

  /// If not, the loops mean nothing.
  bool isReducible() const { return IsReducible; }
  bool isHeader(unsigned B) const { return Innermost[B] == B; }
  unsigned getLoopFor(unsigned B) const { return Innermost[B]; }
  unsigned getParent(unsigned Loop) const { return Parents[Loop]; }
  bool contains(unsigned Loop, unsigned B) const;

  /// The reachable blocks, in reverse post-order.
  std::vector<unsigned> Order;
  /// By block: its place in that order, or NoBlock.
  std::vector<unsigned> Ranks;
  std::vector<SmallVector<unsigned, 2>> Predecessors;

private:
  void findOrder(const Kernel &K);
  void findLoop(unsigned Header);

  std::vector<unsigned> Innermost, Parents;
  bool IsReducible = true;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_ANALYSIS_CLOVERLOOPS_H
