//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The way from MachineIR to a Kernel, and back.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_MIR_CLOVERMIR_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_MIR_CLOVERMIR_H

#include "AMDGPUClover/CodeGen/IR/CloverKernel.h"

namespace llvm {

class GlobalValue;
class MachineFunction;

namespace clover {

/// What the symbols of a kernel's literals stand for.
using SymbolTable = SmallVector<const GlobalValue *>;

/// Takes selected instructions in SSA form. Reports what it cannot read.
std::optional<Kernel> readKernel(MachineFunction &MF, SymbolTable &Symbols);

/// Replaces the body of \p MF by a final kernel, and records its resources.
/// Returns the size of the code in bytes.
uint64_t writeKernel(const Kernel &K, const SymbolTable &Symbols,
                     MachineFunction &MF);

} // namespace clover
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_MIR_CLOVERMIR_H
