//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The entry points that the R600 backend calls for the r600-clover triple.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_AMDGPUCLOVER_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_AMDGPUCLOVER_H

#include "llvm/ADT/StringRef.h"
#include <memory>

namespace llvm {

class AsmPrinter;
class MCStreamer;
class PassBuilder;
class TargetMachine;
class TargetPassConfig;
class Triple;

namespace legacy {
class PassManagerBase;
} // namespace legacy

namespace clover {

/// Returns \p CPU as it is for the other R600 triples.
StringRef getCPUOrDefault(const Triple &TT, StringRef CPU);

/// Adds the IR passes and their pipelines.
void registerOptimizerPasses(PassBuilder &PB, TargetMachine &TM);

TargetPassConfig *createPassConfig(TargetMachine &TM,
                                   legacy::PassManagerBase &PM);

AsmPrinter *createAsmPrinter(TargetMachine &TM,
                             std::unique_ptr<MCStreamer> Streamer);

} // namespace clover
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_AMDGPUCLOVER_H
