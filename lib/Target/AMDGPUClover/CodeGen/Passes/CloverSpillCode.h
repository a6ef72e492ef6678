//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The instructions that move a value to its home in scratch memory, and back.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_PASSES_CLOVERSPILLCODE_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_PASSES_CLOVERSPILLCODE_H

#include "AMDGPUClover/CodeGen/IR/CloverKernel.h"
#include "llvm/Support/Error.h"

namespace llvm::clover {

inline Inst makeSpill(ValueID Home, ValueID From, const DILocation *Loc) {
  return {{Opcode::Spill, 0, 0, 0, Memory::Spills},
          Home,
          Operand::value(From),
          Loc};
}

inline Inst makeReload(ValueID To, ValueID Home, const DILocation *Loc) {
  return {
      {Opcode::Reload, 0, 0, 0, Memory::Spills}, To, Operand::value(Home), Loc};
}

inline Error makeScratchError(const Kernel &K) {
  return createStringError(
      std::make_error_code(std::errc::not_enough_memory),
      "kernel '" + K.Name +
          "' has more live values than registers and scratch memory hold; the "
          "limit is " +
          Twine(MaxScratchElements * NumChannels * 4) +
          " bytes of scratch for a work-item");
}

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_PASSES_CLOVERSPILLCODE_H
