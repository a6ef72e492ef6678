// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Uploads programs. Their code suits Mesa and any arguments, and this fits it
/// to what our driver knows.

#include "pipe/Driver.h"
#include "AMDGPUClover/ISA/Encoding.h"
#include "AMDGPUClover/ISA/Program.h"
#include "isa/Decode.h"
#include "pipe/Descriptors.h"
#include <algorithm>
#include <cstring>

namespace r600::pipe {

static void patch(uint8_t *Word, Field F, uint32_t Value) {
  uint32_t Bits = 0;
  std::memcpy(&Bits, Word, sizeof(Bits));
  Bits = (Bits & ~F(F.max())) | F(Value);
  std::memcpy(Word, &Bits, sizeof(Bits));
}

/// The fetch caches do not see a kernel's writes.
static void bypassCaches(uint8_t *Code, const isa::Program &P) {
  for (const isa::CfInst &Cf : P.Insts)
    for (const isa::FetchInst &F : Cf.Fetches)
      if (F.IsMarked && F.Resource == GlobalMemory)
        patch(Code + F.Address, isa::encoding::fetch::Resource, UncachedMemory);
}

/// Whether a wait may be there for more than the reads of global memory.
static bool needsOrderedWrites(const isa::CfInst &Cf) {
  return Cf.Op == isa::CfOp::MEM_RAT || Cf.Op == isa::CfOp::MEM_SCRATCH ||
         std::ranges::any_of(Cf.Bundles, [](const isa::Bundle &B) {
           return B.Insts[0].Op == isa::AluOp::GROUP_BARRIER;
         });
}

static void dropWaits(uint8_t *Code, const isa::Program &P) {
  if (std::ranges::none_of(P.Insts, needsOrderedWrites))
    for (const isa::CfInst &Cf : P.Insts)
      if (Cf.Op == isa::CfOp::WAIT_ACK)
        patch(Code + Cf.Address + 4, isa::encoding::cf::Inst1,
              uint32_t(isa::CfOp::NOP));
}

std::unique_ptr<BufferObject>
Driver::createComputeState(const ComputeState &State) {
  auto Decode = [&](uint32_t Start) {
    return isa::decode(State.Program.subspan(Start), *info().Chip);
  };
  size_t Second = State.disjointOffset();
  auto Code = Device->createBuffer(Second + State.Program.size() + 1,
                                   Domain::VisibleVram);
  std::vector<uint8_t> Fitted(State.Program.begin(), State.Program.end());
  for (uint32_t Start : State.Rereaders)
    bypassCaches(Fitted.data() + Start, Decode(Start));
  std::ranges::copy(Fitted, Code->Data);
  for (uint32_t Start : State.LateReaders)
    dropWaits(Fitted.data() + Start, Decode(Start));
  if (Second != 0)
    std::ranges::copy(Fitted, Code->Data + Second);
  return Code;
}

} // namespace r600::pipe
