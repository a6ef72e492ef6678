// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The option strings of clBuildProgram and its siblings.

#ifndef R600_CLOVER_RUNTIME_OPENCL_BUILDOPTIONS_H
#define R600_CLOVER_RUNTIME_OPENCL_BUILDOPTIONS_H

#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace r600::opencl {

struct BuildOptions {
  /// For clang. Only options that we know get here, so no string can make it
  /// load a plugin or write a file.
  std::vector<std::string> Arguments;
  /// For the build log.
  std::string Notes;
  bool CreatesLibrary = false;
};

llvm::Expected<BuildOptions> parseBuildOptions(llvm::StringRef Text,
                                               bool IsLink);

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_OPENCL_BUILDOPTIONS_H
