// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Runs our clang. It is a process of its own, so that no fault of the compiler
/// can take the application down.

#ifndef R600_CLOVER_RUNTIME_COMPILER_COMPILER_H
#define R600_CLOVER_RUNTIME_COMPILER_COMPILER_H

#include "AMDGPUClover/ISA/Support.h"
#include <filesystem>
#include <map>
#include <optional>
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

/// Takes the string of clBuildProgram or one of its siblings, and the user's.
llvm::Expected<BuildOptions>
parseBuildOptions(llvm::StringRef Text, llvm::StringRef Added, bool IsLink);

struct CompileJob {
  enum OutputKind : uint8_t { Executable, Object, Library };

  OutputKind Output = Executable;
  const isa::Chip *Chip = llvm::clover::allChips().data();
  /// Checked arguments for clang.
  std::vector<std::string> Options = {};
  /// Either source, or files to link: objects, libraries, SPIR and SPIR-V.
  std::optional<std::string_view> Source = {};
  std::vector<std::string_view> Modules = {};
  /// Contents by the name that the source includes.
  std::map<std::string, std::string_view> Headers = {};
};

struct CompileResult {
  /// Empty after a failure.
  std::string Binary;
  std::string Log;
};

const std::filesystem::path &compilerPath();
bool hasCompiler();

/// Takes the result from the program cache if it can.
CompileResult compile(const CompileJob &Job);

/// Validates a SPIR-V module. The result is text: a heading, then the id and
/// the size of each specialization constant, a line for each.
CompileResult listSpecializationConstants(std::string_view Module);

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_COMPILER_COMPILER_H
