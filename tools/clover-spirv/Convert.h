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

/// The back end looks up the type of printf's format in the wrong function, and
/// may then insist on this. OpenCL C's formats never need it.
constexpr llvm::StringLiteral NeedlessExtension =
    "SPV_EXT_relaxed_printf_string_address_space";

struct Conversion {
  /// Has our clang and llc.
  std::string ToolFolder;
  /// For Clang.
  std::vector<std::string> Options;
  unsigned Level;
  bool Is64Bit;
  /// The newest version of SPIR-V to write is 1.this.
  unsigned MinorVersion;
};

/// Links the sources into one module. Clang prints its own diagnostics.
llvm::Expected<std::string> convert(llvm::ArrayRef<std::string> Sources,
                                    const Conversion &How);

/// Whether the module is still valid after the passes of spirv-opt -O. Those
/// may crash, so convert asks a process of its own, by OptimizerOption.
bool survivesOptimizer(llvm::StringRef Bytes);
constexpr llvm::StringLiteral OptimizerOption = "--try-optimizer";

/// Level 0 changes nothing, and level 1 makes no new kind of type or intrinsic.
void optimize(llvm::Module &M, unsigned Level);
/// Removes what the back end would turn into a wrong or an invalid module.
llvm::Error prepareForBackend(llvm::Module &M);
/// Steps of prepareForBackend.
void lowerBuiltins(llvm::Module &M);
void showPointees(llvm::Module &M);
/// Takes what the back end has made of \p Source.
llvm::Expected<std::string> finish(llvm::StringRef Bytes,
                                   const llvm::Module &Source);

} // namespace r600::tools

#endif
