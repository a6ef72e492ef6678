//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The printed form of a kernel, which docs/architecture.md describes.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_IR_CLOVERTEXT_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_IR_CLOVERTEXT_H

#include "CloverKernel.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBufferRef.h"

namespace llvm::clover {

void printKernel(raw_ostream &OS, const Kernel &K);
void printInst(raw_ostream &OS, const Kernel &K, const Inst &I);

/// Checks only the syntax; the rest is for the verifier.
Expected<std::vector<Kernel>> parseKernels(MemoryBufferRef Text);

// The words that the printer and the parser share, in the order of their enums.
constexpr StringLiteral StageNames[] = {
    "selected",   "structured", "constrained", "paired", "scheduled",
    "in-clauses", "allocated",  "placed",      "final"};
constexpr StringLiteral MarkerNames[] = {"if",   "else",  "endif",
                                         "loop", "break", "endloop"};
constexpr StringLiteral OperandNames[] = {
    "undef", "%", "", "param", "queue", "queue_b", "wave_id", "engine_id"};
constexpr StringLiteral SlotNames = "xyzwt";

/// A part of a set that has several bits is written as NAME.BIT.
struct MemoryName {
  StringLiteral Name;
  MemorySet Set;
};
constexpr MemoryName MemoryNames[] = {
    {"global", Memory::Global},   {"local", Memory::Local},
    {"images", Memory::Images},   {"returns", Memory::Returns},
    {"scratch", Memory::Scratch}, {"indexed", Memory::Indexed},
    {"spills", Memory::Spills}};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_IR_CLOVERTEXT_H
