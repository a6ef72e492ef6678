// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Debian's archives expect Polly as a static plugin. The full build has none,
/// so the quick build registers an empty one.

#include "llvm/Plugins/PassPlugin.h"

llvm::PassPluginLibraryInfo getPollyPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "Polly", "", [](llvm::PassBuilder &) {}};
}
