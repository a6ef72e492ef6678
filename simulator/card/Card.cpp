// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The command processor.

#include "simulator/card/Card.h"
#include "simulator/card/Bindings.h"
#include <cstring>

namespace r600::card {

using namespace pm4;

uint64_t readTimer() {
  using Ticks =
      std::chrono::duration<uint64_t, std::ratio<1, TimerRate * 1000L>>;
  return duration_cast<Ticks>(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

std::span<uint8_t> Card::bytesAt(uint64_t Address, size_t Count) const {
  std::span<uint8_t> Range = Mem.from(Address);
  if (Range.empty() || Range.size() < Count)
    throw Fault("packet", format("no buffer holds the %zu bytes at 0x%lx",
                                 Count, Address));
  return Range.first(Count);
}

void Card::copy(const Command &P) {
  using namespace cp_dma;
  P.requireSize(5);
  uint32_t From = Source1.get(P.Body[1]);
  if ((From != cp_dma::Memory && From != Data) || Destination1.get(P.Body[1]) ||
      RegisterSpaces4.get(P.Body[4]))
    throw Fault("packet", "CP_DMA is modelled for memory only");
  std::span<uint8_t> To = bytesAt(P.address(2), Bytes4.get(P.Body[4]));
  if (From != Data) {
    std::memmove(To.data(), bytesAt(P.address(0), To.size()).data(), To.size());
    return;
  }
  uint32_t Value = P.Body[0];
  for (size_t Offset = 0; Offset + 4 <= To.size(); Offset += 4)
    std::memcpy(&To[Offset], &Value, 4);
}

void Card::write(uint64_t Address, uint64_t Value, size_t Bytes) {
  std::memcpy(bytesAt(Address, Bytes).data(), &Value, Bytes);
}

void Card::signal(const Command &P) {
  P.requireSize(5);
  uint32_t What = EndOfPipeData.get(P.Body[2]);
  if (What == EndOfPipeTimer)
    write(P.address(1), readTimer(), 8);
  else if (What == 1 || What == 2)
    write(P.address(1), uint64_t(P.Body[4]) << 32 | P.Body[3], What * 4ULL);
}

/// All earlier work is finished, so a condition holds now or never will.
void Card::wait(const Command &P) const {
  P.requireSize(6);
  if (!(P.Body[0] & wait::OnMemory))
    throw Fault("packet", "WAIT_REG_MEM is modelled for memory only");
  uint32_t Value = 0;
  std::memcpy(&Value, bytesAt(P.address(1) & ~3ULL, 4).data(), 4);
  Value &= P.Body[4];
  uint32_t Wanted = P.Body[3];
  const bool Holds[] = {true,
                        Value<Wanted, Value <= Wanted, Value == Wanted,
                              Value != Wanted, Value >= Wanted, Value>
                            Wanted,
                        false};
  if (!Holds[wait::Function.get(P.Body[0])])
    throw Fault("packet", "WAIT_REG_MEM would wait for ever");
}

const Kernel &Card::findKernel() {
  uint64_t Address = uint64_t(Regs[SQ_PGM_START_LS]) * AddressUnit;
  std::span<const uint8_t> Code = Mem.from(Address);
  if (Code.empty())
    throw Fault("unbound", "no kernel was bound");
  uint32_t Resources = Regs[SQ_PGM_RESOURCES_LS];
  TranslationMode Mode{
      {program::Gprs.get(Resources), program::StackEntries.get(Resources)},
      program::DoubleDenormals.get(Regs[SQ_PGM_RESOURCES_2_LS]) != 0,
      Settings.Approximations,
      Settings.Quirks,
      Settings.Check,
      Settings.counts(),
      Settings.Tracing.has_value()};

  constexpr size_t MaxKernelsKept = 256;
  if (Kernels.size() > MaxKernelsKept)
    Kernels.clear();
  std::unique_ptr<Kernel> &K = Kernels[{Address, Mode}];
  if (!K || K->Code.size() > Code.size() ||
      !std::ranges::equal(K->Code, Code.first(K->Code.size())))
    K = translate(Code, Chip, Mode);
  return *K;
}

void Card::dispatch(const Command &P) {
  P.requireSize(4);
  Launch &L = Current;
  L.Settings = &Settings;
  L.Model = &Model;
  L.Groups = {P.Body[0], P.Body[1], P.Body[2]};
  readLaunchShape(L, Regs, Chip);
  State.checkDispatch(L);
  L.Code = &findKernel();
  resolveBindings(L, Regs, Mem);

  L.Pool = Mem.from(uint64_t(Regs[rat::reg(0, rat::Base)]) * AddressUnit);
  L.Buffers.clear();
  for (size_t I = 1; I + 2 < BufferList.size(); I += 3) {
    using namespace buffer_list;
    uint32_t Tag = BufferList[I + 2];
    L.Buffers.push_back({BufferList[I], BufferList[I + 1], Argument.get(Tag),
                         Readable.get(Tag) != 0, Writable.get(Tag) != 0});
  }
  if (L.groupCount() != 0)
    Cores.run(L);
}

void Card::execute(const Command &P) {
  State.follow(P);
  if (std::optional<uint32_t> First = P.firstRegister()) {
    for (size_t I = 1; I != P.Body.size(); ++I)
      Regs.set(*First + (4 * (I - 1)), P.Body[I]);
    return;
  }

  switch (P.Opcode) {
  case DISPATCH_DIRECT:
    return dispatch(P);
  case CP_DMA:
    return copy(P);
  case WAIT_REG_MEM:
    return wait(P);
  case MEM_WRITE:
    P.requireSize(4);
    return write(P.address(0), uint64_t(P.Body[3]) << 32 | P.Body[2],
                 P.Body[1] & MemWrite32Bits ? 4 : 8);
  case EVENT_WRITE_EOP:
    return signal(P);
  case NOP:
    if (P.Body[0] == BufferListMarker)
      BufferList = P.Body;
    return;
  // These order work and flush caches; here, a packet ends before the next.
  case CLEAR_STATE:
  case CONTEXT_CONTROL:
  case DEALLOC_STATE:
  case EVENT_WRITE:
  case PFP_SYNC_ME:
  case SURFACE_SYNC:
    return;
  default:
    refusePacket(P.Opcode);
  }
}

void Card::startStream() {
  Regs.clear();
  State.restart();
  BufferList = {};
}

void Card::execute(std::span<const uint32_t> Stream) {
  startStream();
  while (std::optional<Command> P = takePacket(Stream))
    execute(*P);
}

} // namespace r600::card
