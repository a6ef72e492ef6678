// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Checks machine code, patches it and uploads it.

#include "driver/Program.h"
#include "AMDGPUClover/ISA/Encoding.h"
#include "AMDGPUClover/Support/KernelRules.h"
#include "driver/Emit.h"
#include <algorithm>
#include <cstring>

namespace r600::driver {

namespace clover = llvm::clover;

static isa::Program decode(llvm::ArrayRef<uint8_t> Code, const isa::Chip &C) {
  isa::Program P;
  if (std::optional<Fault> F = decodeInto(P, Code, C))
    throw DeviceError(DeviceError::BadProgram,
                      format("the binary's code is damaged: %s", F->what()), F);
  return P;
}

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
static std::vector<uint32_t> addFirstGroup(llvm::ArrayRef<uint8_t> Kernel,
                                           const isa::Chip &C) {
  using namespace isa::encoding;
  // Addresses count slots. A NOP after the new instruction keeps the clauses of
  // fetches at even ones.
  constexpr uint32_t SlotBytes = 8, NewSlots = PrologueBytes / SlotBytes;
  isa::Program P = decode(Kernel, C);
  uint32_t ClauseSlot = NewSlots + (P.Bytes / SlotBytes);
  if (ClauseSlot > cf_alu::Addr.max())
    throw DeviceError(DeviceError::StreamFailed,
                      "the kernel has too much code to be run in slices");

  std::vector<uint32_t> Words = {
      cf_alu::Addr(ClauseSlot) | cf_alu::BankA(FirstGroupBuffer) |
          cf_alu::ModeA(1),
      cf_alu::Inst1(uint32_t(isa::CfOp::ALU)) | cf_alu::Count1(2) |
          cf::Barrier1(1),
      0, cf::Inst1(uint32_t(isa::CfOp::NOP)) | cf::Barrier1(1)};
  Words.resize((PrologueBytes + P.Bytes) / 4);
  std::memcpy(&Words[PrologueBytes / 4], Kernel.data(), P.Bytes);
  // Each kind of address is the lowest field of its word.
  for (const isa::CfInst &Cf : P.Insts)
    if (Cf.Info->Kind == isa::CfInfo::Branch || Cf.ClauseBytes != 0)
      Words[(PrologueBytes + Cf.Address) / 4] += NewSlots;

  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    uint32_t GroupId = alu::Sel(1) | alu::Chan(Axis);
    uint32_t First = alu::Sel(source::Windows[0]) | alu::Chan(Axis);
    Words.push_back(alu::SrcA(GroupId) | alu::SrcB(First) |
                    alu::Last(Axis == 2));
    Words.push_back(alu::Op2Inst1(uint32_t(isa::AluOp::ADD_INT)) |
                    alu::DstGpr1(1) | alu::DstChan1(Axis) | alu::Write1(1));
  }
  return Words;
}

Program::Program(Winsys &W, clover::Executable Read, std::string_view Whole)
    : Binary(Whole), Device(W), Bytes(Read.Text.begin(), Read.Text.end()) {
  File = std::move(Read);
  const isa::Chip &C = *W.Info.Chip;
  if (!C.canRunCodeFor(*clover::findChip(File.Chip)))
    throw DeviceError(DeviceError::BadProgram,
                      pipe::describeWrongChip(File.Chip.str(), C));
  auto Decode = [&](uint32_t Start) {
    return decode(llvm::arrayRefFromStringRef(File.Text).slice(Start), C);
  };
  auto IsReread = [](uint32_t Use) { return Use & clover::BufferReread; };
  // These read their own writes only if their arguments overlap.
  std::vector<uint32_t> LateReaders;
  for (const KernelDescriptor &K : File.Kernels) {
    if ((K.Needs & clover::NeedsProbes) && !W.Info.ChecksCode)
      throw DeviceError(DeviceError::BadProgram,
                        "the binary was built in checking mode, and only the "
                        "software card can run it");
    uint32_t Start = K.Symbol.CodeOffset;
    if (llvm::any_of(K.BufferUses, IsReread))
      bypassCaches(&Bytes[Start], Decode(Start));
    else if (llvm::is_contained(K.BufferUses, clover::BufferReadLate))
      LateReaders.push_back(Start);
  }
  if (size_t Size = Bytes.size(); !LateReaders.empty()) {
    DisjointOffset = alignUp(Size, pm4::AddressUnit);
    Bytes.resize(DisjointOffset + Size);
    std::copy_n(Bytes.data(), Size, &Bytes[DisjointOffset]);
  }
  for (uint32_t Start : LateReaders)
    dropWaits(&Bytes[DisjointOffset + Start], Decode(Start));
  Code = upload(as_bytes(std::span(Bytes)));
}

std::unique_ptr<BufferObject>
Program::upload(std::span<const std::byte> From) const {
  // No buffer may be empty.
  auto Buffer = Device.createBuffer(From.size() + 1, Domain::VisibleVram);
  std::ranges::copy(From, reinterpret_cast<std::byte *>(Buffer->Data));
  return Buffer;
}

const BufferObject &Program::withFirstGroup(uint32_t Start) {
  std::unique_ptr<BufferObject> &Made = WithFirstGroup[Start];
  if (!Made) {
    std::vector<uint32_t> Words =
        addFirstGroup(llvm::ArrayRef(Bytes).slice(Start), *Device.Info.Chip);
    Made = upload(as_bytes(std::span(Words)));
  }
  return *Made;
}

static std::string describeBreach(const KernelDescriptor &K, const Fault &F) {
  return "kernel '" + K.Symbol.Name + "': " + F.what() + "; compile it again";
}

std::string Program::describeBreaches(isa::Severity Mildest) const {
  std::string Text;
  for (const KernelDescriptor &K : File.Kernels)
    for (const Fault &F : validateKernel(File, K, *Device.Info.Chip))
      if (isa::getSeverity(F) <= Mildest)
        Text += "warning: " + describeBreach(K, F) + "\n";
  return Text;
}

void Program::checkKernel(const KernelDescriptor &K) {
  std::lock_guard Guard(CheckLock);
  if (Device.Info.ChecksCode || Checked.contains(&K))
    return;
  for (const Fault &F : validateKernel(File, K, *Device.Info.Chip))
    if (isa::getSeverity(F) != isa::Severity::Disputed)
      throw DeviceError(DeviceError::UnsafeKernel,
                        "a Radeon cannot run " + describeBreach(K, F), F);
  Checked.insert(&K);
}

} // namespace r600::driver
