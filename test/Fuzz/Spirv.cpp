// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Fuzzes the reader of SPIR-V, and the import of what it gives.

#include "AMDGPUClover/Link/CloverLink.h"
#include "spirv/Reader.h"
#include "llvm/IR/Verifier.h"

using namespace llvm;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  StringRef File(reinterpret_cast<const char *>(Data), Size);
  LLVMContext Context;
  r600::spirv::Specialization Constants{{{1, "5"}, {2, "0.5"}}, {}};
  auto SPIR = expectedToOptional(r600::spirv::read(File, Constants, Context));
  if (!SPIR)
    return 0;
  consumeError(r600::spirv::listSpecializationConstants(File).takeError());

  Module Target("", Context);
  Target.setTargetTriple(Triple("r600-clover"));
  Target.setDataLayout(Target.getTargetTriple().computeDataLayout());
  auto Imported =
      expectedToOptional(clover::importSPIR(**SPIR, Target, BUILTINS));
  if (Imported && verifyModule(**Imported, &errs()))
    report_fatal_error("the imported module is invalid");
  return 0;
}
