//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Inlining and SROA would lose what a probe must say: where a variable begins,
/// which call is a barrier, and which array an index is for. Markers carry that
/// to the probes.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_INSTRUMENT_CLOVERMARKERS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_INSTRUMENT_CLOVERMARKERS_H

#include "llvm/IR/Function.h"

namespace llvm::clover {

/// Gives a byte that has no value. Metadata of this name describes its
/// variable.
constexpr StringLiteral UnsetMarker = "clover.unset";
/// Takes a probe's kind, its size, x and y, and gives its result.
constexpr StringLiteral ProbeMarker = "clover.probe";
/// A store with this metadata is part of a copy, which may take padding along.
constexpr unsigned CopyMark = LLVMContext::MD_access_group;

/// Takes one of the user's functions, before anything is inlined into it.
void addMarkers(Function &F);

/// Makes loops of the copies and fills that one probe cannot follow: those of a
/// variable length, and those whose values other work-items may write too.
void expandBlockWrites(Function &F);

/// Returns the source's name for an alloca or a global variable, or nothing.
StringRef findVariableName(Value *Variable);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_INSTRUMENT_CLOVERMARKERS_H
