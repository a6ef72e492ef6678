// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What the clover-* commands have in common. They exit with 0 on success, 1 on
/// failure and 2 for a wrong command line.

#ifndef R600_CLOVER_TOOLS_TOOL_H
#define R600_CLOVER_TOOLS_TOOL_H

#include "AMDGPUClover/Format/Container.h"
#include "AMDGPUClover/Format/SourceText.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"

namespace r600::tools {

/// The options that --help shows.
llvm::cl::OptionCategory &category();

void parseCommandLine(llvm::ArrayRef<const char *> Arguments,
                      llvm::StringRef Overview);

void printWarning(const llvm::Twine &Message);
void printError(const llvm::Twine &Message);
[[noreturn]] void fail(const llvm::Twine &Message);
[[noreturn]] void failUsage(const llvm::Twine &Message);

template <typename T>
T orFail(llvm::Expected<T> Value, const llvm::Twine &Subject) {
  if (!Value)
    fail(Subject + ": " + toString(Value.takeError()));
  return std::move(*Value);
}

using llvm::clover::printable;

/// "-" is standard input.
llvm::Expected<std::string>
readFile(llvm::StringRef Path, size_t MaxBytes = llvm::clover::MaxBinaryBytes);
/// Makes UTF-8 of what is marked as UTF-16, and leaves all else.
llvm::Expected<std::string> decodeText(std::string Bytes);

/// Takes a path from the folder that holds bin and lib.
std::string installedFile(llvm::StringRef Relative);

} // namespace r600::tools

#endif // R600_CLOVER_TOOLS_TOOL_H
