//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What the MC layer calls for the r600-clover triple.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_MC_CLOVEROBJECTWRITER_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_MC_CLOVEROBJECTWRITER_H

#include <memory>

namespace llvm {

class MCObjectWriter;
class MCStreamer;

namespace clover {

struct Chip;

/// Returns a writer that takes the place of \p ELFWriter, and writes a Clover
/// executable to its stream.
std::unique_ptr<MCObjectWriter>
createObjectWriter(std::unique_ptr<MCObjectWriter> ELFWriter);

/// Has \p Out write its file for \p Target, whatever its subtarget says.
void setChip(MCStreamer &Out, const Chip &Target);

} // namespace clover
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_MC_CLOVEROBJECTWRITER_H
