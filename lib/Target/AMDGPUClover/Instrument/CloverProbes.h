//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// A checked kernel tells the software card what its source does, through
/// probes. docs/checking.md has their form.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_INSTRUMENT_CLOVERPROBES_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_INSTRUMENT_CLOVERPROBES_H

#include "AMDGPUClover/Format/Probes.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/IR/Module.h"

namespace llvm::clover {

/// The bytes that one probe of a load or a store covers at most.
constexpr unsigned MaxProbeBytes = 16;
/// Objects count from 1. For any other, a probe has 0 and the address itself.
constexpr unsigned MaxProbedObjects = 255;

class ProbeWriter {
public:
  explicit ProbeWriter(Module &M) : M(M) {}

  struct Site {
    ProbeKind Kind;
    unsigned Space = 0;
    uint64_t Bytes = 0;
    /// An object's name, or else where the probe is in the source.
    StringRef Name = "";
  };
  /// Returns a bit for each byte that was read and has no value.
  Value *probe(Instruction &Before, Site S, Value *Offset,
               Value *Details = nullptr);

private:
  Module &M;
  StringMap<GlobalVariable *> Sites;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_INSTRUMENT_CLOVERPROBES_H
