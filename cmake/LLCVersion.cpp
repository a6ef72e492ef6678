// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Adds our release to what llc --version prints.

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/raw_ostream.h"

[[gnu::constructor]] static void addVersion() {
  llvm::cl::AddExtraVersionPrinter([](llvm::raw_ostream &OS) {
    OS << "  r600-clover " R600_CLOVER_VERSION "\n";
  });
}
