// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Uploads programs.

#include "pipe/Driver.h"
#include "isa/Program.h"
#include "pipe/Descriptors.h"

namespace r600::pipe {

std::unique_ptr<BufferObject>
Driver::createComputeState(const ComputeState &State) {
  auto Code =
      Device->createBuffer(State.Program.size() + 1, Domain::VisibleVram);
  std::ranges::copy(State.Program, Code->Data);
  // The fetch caches do not see a kernel's writes. A resource's number is the
  // second byte of a fetch.
  for (uint32_t Start : State.Rereaders)
    for (isa::Program P =
             isa::decode(State.Program.subspan(Start), *info().Chip);
         const isa::CfInst &Cf : P.Insts)
      for (const isa::FetchInst &F : Cf.Fetches)
        if (F.IsMarked && F.Resource == GlobalMemory)
          Code->Data[Start + F.Address + 1] = UncachedMemory;
  return Code;
}

} // namespace r600::pipe
