// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Fuzzes the readers of binaries.

#include "AMDGPUClover/Format/Executable.h"
#include "AMDGPUClover/Format/Module.h"

using namespace llvm;
using namespace llvm::clover;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef File(reinterpret_cast<const char *>(Data), Size);
  consumeError(identifyBinary(File).takeError());
  consumeError(readExecutable(File).takeError());

  // A mutation seldom gets past the checksum, unless that is made anew. Then
  // the reader must take what the writer wrote.
  if (auto Wrapped = expectedToOptional(wrapExecutable(File, {})))
    if (Error E = readExecutable(*Wrapped).takeError())
      report_fatal_error(std::move(E));
  return 0;
}
