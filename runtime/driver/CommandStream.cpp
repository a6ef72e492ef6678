// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Encodes packets, and remembers what the registers hold.

#include "driver/CommandStream.h"
#include <algorithm>

namespace r600::driver {

using namespace pm4;

static const RegisterSpace &findSpace(uint32_t Register) {
  return *std::ranges::find_if(RegisterSpaces,
                               [&](const auto &S) { return Register < S.End; });
}

void CommandStream::restart(const BufferObject &Fence) {
  Work.Stream.clear();
  Work.Buffers = {&Fence};
  Work.Labels.clear();
  forgetRegisters();
  KernelsRun = false;
}

void CommandStream::header(Opcode Code, size_t BodyDwords, bool IsCompute) {
  namespace fields = pm4::header;
  Work.Stream.push_back(fields::Type(3) | fields::Count(BodyDwords - 1) |
                        fields::Opcode(Code) | fields::Compute(IsCompute));
}

void CommandStream::packet(Opcode Code, std::span<const uint32_t> Body,
                           bool IsCompute) {
  header(Code, Body.size(), IsCompute);
  std::ranges::copy(Body, back_inserter(Work.Stream));
}

void CommandStream::writeAs(uint32_t Register, Dwords New, bool IsCompute) {
  const RegisterSpace &Space = findSpace(Register);
  header(Space.Packet, 1 + New.size(), IsCompute);
  Work.Stream.push_back((Register - Space.Start) / 4);
  std::ranges::copy(New, back_inserter(Work.Stream));
}

void CommandStream::write(uint32_t Register, Dwords New) {
  Opcode Packet = findSpace(Register).Packet;
  // A running dispatch has no copy of its own of these.
  bool IsShared = Packet == SET_CONFIG_REG || Packet == SET_CTL_CONST;
  if (IsShared)
    waitForKernels();
  writeAs(Register, New, /*IsCompute=*/!IsShared);
}

void CommandStream::writeGraphics(uint32_t Register, Dwords New) {
  writeAs(Register, New, /*IsCompute=*/false);
  forgetRegisters();
}

bool CommandStream::remember(uint32_t Register, Dwords New,
                             const BufferObject *Buffer) {
  uint32_t Base = Buffer ? indexOf(*Buffer) : UINT32_MAX;
  bool Changes = Bases[Register] != Base;
  Bases.set(Register, Base);
  for (uint32_t At = Register; uint32_t Value : New) {
    Changes |= !Values.has(At) || Values[At] != Value;
    Values.set(At, Value);
    At += 4;
  }
  return Changes;
}

void CommandStream::set(uint32_t Register, Dwords New,
                        const BufferObject *Buffer, unsigned Addresses) {
  if (!remember(Register, New, Buffer))
    return;
  write(Register, New);
  for (unsigned N = 0; Buffer && N != Addresses; ++N)
    relocate(*Buffer);
}

uint32_t CommandStream::indexOf(const BufferObject &Buffer) {
  std::vector<const BufferObject *> &Buffers = Work.Buffers;
  size_t Index = std::ranges::find(Buffers, &Buffer) - Buffers.begin();
  if (Index == Buffers.size())
    Buffers.push_back(&Buffer);
  return Index;
}

void CommandStream::relocate(const BufferObject &Buffer) {
  packet(NOP, {indexOf(Buffer) * 4});
}

void CommandStream::dispatch(std::array<uint32_t, 3> Groups) {
  packet(DISPATCH_DIRECT, {Groups[0], Groups[1], Groups[2], 1}, true);
  KernelsRun = true;
}

void CommandStream::waitForKernels() {
  if (KernelsRun)
    packet(EVENT_WRITE, {event::ComputePartialFlush});
  KernelsRun = false;
}

void CommandStream::submitTo(Winsys &W) {
  Work.Stream.resize(alignUp(Work.Stream.size(), 8), pm4::header::Filler);
  W.submit(Work);
}

} // namespace r600::driver
