// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Patches machine code, and uploads it.

#include "pipe/ComputeProgram.h"
#include "AMDGPUClover/ISA/Encoding.h"
#include "AMDGPUClover/ISA/Program.h"
#include "isa/Assembler.h"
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

/// Puts a clause before a kernel, which adds to the group's id in R1.
static std::vector<uint8_t> addFirstGroup(std::span<const uint8_t> Kernel,
                                          const isa::Chip &C) {
  using namespace isa::assembler;
  // Addresses count slots. A NOP after the new instruction keeps the clauses of
  // fetches at even ones.
  constexpr uint32_t SlotBytes = 8, NewSlots = 2;
  isa::Program P = isa::decode(Kernel, C);
  uint32_t ClauseSlot = NewSlots + (P.Bytes / SlotBytes);
  if (ClauseSlot > cf_alu::Addr.max())
    throw Fault("launch", "the kernel has too much code to be run in slices");

  Words Sums;
  for (unsigned Axis = 0; Axis != 3; ++Axis)
    Sums = Sums + op(isa::AluOp::ADD_INT, gpr(1, Axis),
                     {gpr(1, Axis), constant(0, Axis)});
  Words Head = {cf_alu::Addr(ClauseSlot) | cf_alu::BankA(FirstGroupBuffer) |
                    cf_alu::ModeA(1),
                cf_alu::Inst1(uint32_t(isa::CfOp::ALU)) | cf_alu::Count1(2) |
                    cf::Barrier1(1),
                0, cf::Inst1(uint32_t(isa::CfOp::NOP)) | cf::Barrier1(1)};

  Words Body(P.Bytes / 4);
  std::memcpy(Body.data(), Kernel.data(), P.Bytes);
  // Each kind of address is the lowest field of its word.
  for (const isa::CfInst &Cf : P.Insts)
    if (Cf.Info->Kind == isa::CfInfo::Branch || Cf.ClauseBytes != 0)
      Body[Cf.Address / 4] += NewSlots;

  Words All = Head + Body + bundle(Sums);
  std::vector<uint8_t> Bytes(All.size() * 4);
  std::memcpy(Bytes.data(), All.data(), Bytes.size());
  return Bytes;
}

ComputeProgram::ComputeProgram(Winsys &W, const ComputeState &State)
    : Device(W), Bytes(State.Program.begin(), State.Program.end()) {
  auto Decode = [&](uint32_t Start) {
    return isa::decode(State.Program.subspan(Start), *W.Info.Chip);
  };
  for (uint32_t Start : State.Rereaders)
    bypassCaches(&Bytes[Start], Decode(Start));
  if (!State.LateReaders.empty()) {
    size_t Size = Bytes.size();
    DisjointOffset = alignUp(Size, pm4::AddressUnit);
    Bytes.resize(DisjointOffset + Size);
    std::copy_n(Bytes.data(), Size, &Bytes[DisjointOffset]);
  }
  for (uint32_t Start : State.LateReaders)
    dropWaits(&Bytes[DisjointOffset + Start], Decode(Start));
  Code = upload(Bytes);
}

std::unique_ptr<BufferObject>
ComputeProgram::upload(std::span<const uint8_t> From) const {
  // No buffer may be empty.
  auto Buffer = Device.createBuffer(From.size() + 1, Domain::VisibleVram);
  std::ranges::copy(From, Buffer->Data);
  return Buffer;
}

const BufferObject &ComputeProgram::withFirstGroup(uint32_t Start) const {
  std::unique_ptr<BufferObject> &Made = WithFirstGroup[Start];
  if (!Made)
    Made = upload(
        addFirstGroup(std::span(Bytes).subspan(Start), *Device.Info.Chip));
  return *Made;
}

} // namespace r600::pipe
