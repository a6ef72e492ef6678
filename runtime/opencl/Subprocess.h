// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Runs a program with its input and output in memory.

#ifndef R600_CLOVER_RUNTIME_OPENCL_SUBPROCESS_H
#define R600_CLOVER_RUNTIME_OPENCL_SUBPROCESS_H

#include <span>
#include <string>
#include <vector>

namespace r600::opencl {

struct ProcessResult {
  bool Succeeded = false;
  std::string Output;
  /// Standard error, then how the program ended if that was not by itself.
  std::string Errors;
};

/// The path under which the program finds one of its \p Files.
std::string pathOfPassedFile(size_t Index);

/// No shell is involved, and nothing is written to disk.
ProcessResult runProcess(std::span<const std::string> Arguments,
                         std::string_view Input,
                         std::span<const std::string_view> Files);

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_OPENCL_SUBPROCESS_H
