// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Turns OpenCL C into valid SPIR-V, with LLVM's own back end.

#ifndef R600_CLOVER_TOOLS_CLOVER_SPIRV_CONVERT_H
#define R600_CLOVER_TOOLS_CLOVER_SPIRV_CONVERT_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

namespace llvm {
class Module;
} // namespace llvm

namespace r600::tools {

struct Conversion {
  /// Has our clang and llc.
  std::string ToolFolder;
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
/// Removes what the back end would turn into a wrong or an invalid module.
void prepareForBackend(llvm::Module &M);
/// Adds the source's types of each kernel's arguments, as Khronos's translator
/// writes and reads them.
std::string withArgumentTypes(llvm::StringRef Binary, const llvm::Module &M);

} // namespace r600::tools

#endif
