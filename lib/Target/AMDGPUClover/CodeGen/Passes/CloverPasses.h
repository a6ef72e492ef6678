//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The passes over a kernel, in their order. Each takes a kernel at one Stage
/// and leaves it at the same or the next; CloverPasses.cpp lists which.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_PASSES_CLOVERPASSES_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_PASSES_CLOVERPASSES_H

#include "AMDGPUClover/CodeGen/IR/CloverKernel.h"
#include "llvm/Support/Error.h"

namespace llvm::clover {

/// Afterwards no result depends on how the chip rounds to a half.
void expandHalves(Kernel &K);

/// Afterwards no test goes through a copy of a comparison's result, and a clamp
/// is part of the instruction before it.
void simplify(Kernel &K);

/// Afterwards no two fetches of a block could be one.
void mergeFetches(Kernel &K);

/// Afterwards each block is in the order of the code, between markers, and no
/// branch tests the result of a comparison that it could make itself.
void structurize(Kernel &K);

/// Afterwards each instruction has an effect or a result that leads to one.
void removeDeadCode(Kernel &K);

/// Afterwards values have the channels and the groups that their instructions
/// demand, with copies where two demands differ. Running it again changes only
/// what has come to break a demand.
void constrain(Kernel &K);

/// Afterwards no copy is left whose two values could have been one.
void coalesce(Kernel &K);

/// Afterwards an if whose body only prepares a fetch or a store in a few
/// bundles has that work before its branch.
void speculate(Kernel &K);

/// Afterwards the live values fit the registers, in the order of the code.
/// Fails if scratch memory cannot hold the rest.
Error spill(Kernel &K);

/// Afterwards a read of LDS, or an access through an index, is a leader with
/// instructions glued to it. Neighbouring reads share a leader.
void splitPairs(Kernel &K);

/// Afterwards the ALU instructions are in bundles, and each value has a
/// channel. It keeps more values live than the order before it did only as far
/// as the registers hold them. Bundles that are chained by forwarding or by
/// glue fit into a clause.
void schedule(Kernel &K);

/// Afterwards each bundle and each fetch is in a clause, and no two neighbours
/// could be one clause.
void formClauses(Kernel &K);

/// Afterwards each value that is read from a register has one. It cannot fail:
/// a value that finds no room is evicted.
void allocateRegisters(Kernel &K);

/// Afterwards each spilled value has a dword, which it shares with those that
/// are live at other times. Fails if that takes too many.
Error allocateScratch(Kernel &K);

/// Afterwards a wait stands between each write and all that must see it, and
/// there are no fences.
void insertWaits(Kernel &K);

struct KernelPass {
  StringLiteral Name;
  Stage Before, After;
  Error (*Run)(Kernel &K);
};

ArrayRef<KernelPass> getKernelPasses();

/// Fails with a message that lists the names, unless a pass has \p Name.
Error checkPassName(StringRef Name);

struct PassOptions {
  /// Passes, or "select" for the kernel as it comes, or "all".
  ArrayRef<std::string> PrintAfter;
  bool Verify = false;
};

/// Prints and verifies \p K as \p Options say, after the step \p Name.
Error observe(const Kernel &K, StringRef Name, const PassOptions &Options);
Error runPass(const KernelPass &Pass, Kernel &K, const PassOptions &Options);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_PASSES_CLOVERPASSES_H
