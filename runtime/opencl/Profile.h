// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Records what a device does, for clover-prof.

#ifndef R600_CLOVER_RUNTIME_OPENCL_PROFILE_H
#define R600_CLOVER_RUNTIME_OPENCL_PROFILE_H

#include "opencl/Program.h"
#include "pipe/Batch.h"

namespace r600::opencl {

/// Each does nothing unless R600_CLOVER_PROFILE names a folder, and \p D is the
/// software card.
void profileTransfers(pipe::Driver &D, pipe::Batch &Work);
/// Comes right before the launch.
void profileLaunch(pipe::Driver &D, const LoadedProgram &Program,
                   const llvm::clover::KernelDescriptor &K);

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_OPENCL_PROFILE_H
