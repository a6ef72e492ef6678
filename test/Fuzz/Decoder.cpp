// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Fuzzes the decoder, the validator and the disassembler.

#include "AMDGPUClover/ISA/Disassembler.h"
#include "AMDGPUClover/ISA/Support.h"
#include "AMDGPUClover/ISA/Validator.h"
#include "simulator/translator/Decode.h"

using namespace r600;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  for (const char *Name : {"cayman", "cedar"}) {
    const isa::Chip &C = *llvm::clover::findChip(Name);
    try {
      isa::Program P = isa::decode({Data, Size}, C);
      isa::validate(P, C, {64, 4});
      isa::disassemble(P);
    } catch (const Fault &) {
      continue;
    }
  }
  return 0;
}
