// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Describes the kernels of an executable in OpenCL C, for the host header of a
/// program whose source is not at hand.

#ifndef R600_CLOVER_TOOLS_CLOVER_LINK_DECLARATIONS_H
#define R600_CLOVER_TOOLS_CLOVER_LINK_DECLARATIONS_H

#include "AMDGPUClover/Format/Executable.h"

namespace r600::tools {

/// Each kernel gets an empty body. A struct becomes its bytes.
std::string declareKernels(const llvm::clover::Executable &File);

} // namespace r600::tools

#endif // R600_CLOVER_TOOLS_CLOVER_LINK_DECLARATIONS_H
