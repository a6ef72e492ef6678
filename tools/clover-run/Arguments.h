// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Gives a kernel its arguments from their descriptions on the command line.

#ifndef R600_CLOVER_TOOLS_CLOVER_RUN_ARGUMENTS_H
#define R600_CLOVER_TOOLS_CLOVER_RUN_ARGUMENTS_H

#include "Values.h"
#include "objects/Kernel.h"

namespace r600::tools {

inline const cl_icd_dispatch &api() { return opencl::dispatchTable(); }

/// A buffer or an image, to be read after the launch.
struct Output {
  std::string Name;
  ValueType Type;
  cl_mem Object;
  bool IsWritable;

  std::string read(cl_command_queue Queue) const;
};

std::string describeSignature(const llvm::clover::KernelDescriptor &K);

/// Exits with a message that shows the signature if the arguments do not fit.
std::vector<Output> setArguments(cl_context Context, cl_kernel Kernel,
                                 llvm::ArrayRef<std::string> Specs);

} // namespace r600::tools

#endif // R600_CLOVER_TOOLS_CLOVER_RUN_ARGUMENTS_H
