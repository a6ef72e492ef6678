//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Puts the probes into one kernel.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_INSTRUMENT_CLOVERPROBEKERNEL_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_INSTRUMENT_CLOVERPROBEKERNEL_H

#include "CloverProbes.h"

namespace llvm::clover {

/// All calls that are left in \p Kernel are of built-ins that touch no memory
/// but images.
void probeKernel(Function &Kernel, ProbeWriter &Writer);

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_INSTRUMENT_CLOVERPROBEKERNEL_H
