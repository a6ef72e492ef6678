// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Turns OpenCL C into valid SPIR-V. Debian's translator reads the IR of LLVM
/// 15, so this tool alone is built on that release.

#ifndef R600_CLOVER_TOOLS_CLOVER_SPIRV_CONVERT_H
#define R600_CLOVER_TOOLS_CLOVER_SPIRV_CONVERT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace r600::tools {

struct Conversion {
  /// For Clang.
  std::vector<std::string> Options;
  unsigned Level;
  bool Is64Bit;
  std::string MaxVersion;
};

/// Links the sources into one module. Clang prints its own diagnostics.
llvm::Expected<std::string> convert(llvm::ArrayRef<std::string> Sources,
                                    const Conversion &How);

/// Level 0 changes nothing, and level 1 makes no new kind of type or intrinsic.
void optimize(llvm::Module &M, unsigned Level);
/// Removes what the translator would turn into an invalid module.
void prepareForTranslator(llvm::Module &M);

} // namespace r600::tools

#endif
