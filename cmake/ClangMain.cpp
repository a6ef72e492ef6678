// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The entry point of clang, which LLVM's own build generates.

#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/LLVMDriver.h"

// NOLINTNEXTLINE(readability-identifier-naming)
int clang_main(int Argc, char **Argv, const llvm::ToolContext &Context);

int main(int Argc, char **Argv) {
  llvm::InitLLVM Init(Argc, Argv);
  return clang_main(Argc, Argv, {Argv[0], nullptr, false});
}
