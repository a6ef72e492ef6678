// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Splits a command stream into packets.

#ifndef R600_CLOVER_SIMULATOR_CARD_PACKETS_H
#define R600_CLOVER_SIMULATOR_CARD_PACKETS_H

#include "hardware/Pm4.h"
#include <algorithm>
#include <optional>
#include <span>

// Our driver has no use for these.
namespace r600::pm4 {

constexpr unsigned NumConstantBuffers = 16;
constexpr unsigned NumComputeResources = 176;
constexpr unsigned NumComputeSamplers = 18;

namespace wait {
constexpr Field Function{0, 3};
constexpr uint32_t OnMemory = 1 << 4;
} // namespace wait

constexpr uint32_t MemWrite32Bits = 1 << 18;

/// In elements. The memory's interleave is \p GroupBytes, 256 or 512.
constexpr uint32_t linearPitchAlignment(uint32_t ElementBytes,
                                        uint32_t GroupBytes = 256) {
  return GroupBytes / ElementBytes > 64 ? GroupBytes / ElementBytes : 64;
}

} // namespace r600::pm4

namespace r600::card {

/// It is out of line, so that the checks which call it can be inlined.
[[noreturn, gnu::cold, gnu::noinline]] inline void
failPacket(const char *Problem, uint32_t Subject) {
  throw Fault("packet", format(Problem, Subject));
}

template <typename Dword> struct Packet {
  pm4::Opcode Opcode;
  std::span<Dword> Body;
  /// Whether it is for the state of compute, and not that of draws.
  bool IsCompute;

  void requireSize(size_t Dwords) const {
    if (Body.size() != Dwords)
      throw Fault("packet", format("packet 0x%02x has %zu dwords, not %zu",
                                   Opcode, Body.size(), Dwords));
  }

  /// Returns the first register that a SET packet writes.
  std::optional<uint32_t> firstRegister() const {
    if (Opcode < pm4::SET_CONFIG_REG)
      return std::nullopt;
    const auto *Space = std::ranges::find(pm4::RegisterSpaces, Opcode,
                                          &pm4::RegisterSpace::Packet);
    if (Space == std::end(pm4::RegisterSpaces))
      return std::nullopt;
    uint64_t First = Space->Start + (Body[0] * 4ULL);
    if (First + ((Body.size() - 1) * 4) > Space->End)
      failPacket("packet 0x%02x reaches past its registers", Opcode);
    return First;
  }

  /// Most packets keep the top eight bits of an address in the next dword.
  uint64_t address(size_t Index) const {
    return uint64_t(Body[Index + 1] & 0xFF) << 32 | Body[Index];
  }
};

/// Takes the next packet off \p Stream.
template <typename Dword>
inline std::optional<Packet<Dword>> takePacket(std::span<Dword> &Stream) {
  using namespace pm4::header;
  while (!Stream.empty() && Type.get(Stream[0]) == Type.get(Filler))
    Stream = Stream.subspan(1);
  if (Stream.empty())
    return std::nullopt;
  uint32_t Header = Stream[0];
  size_t Dwords = Count.get(Header) + 1;
  if (Type.get(Header) != 3)
    failPacket("%08x is not a type 3 header", Header);
  if (Dwords >= Stream.size())
    failPacket("the stream ends inside a packet, %08x", Header);
  Packet<Dword> P{pm4::Opcode(pm4::header::Opcode.get(Header)),
                  Stream.subspan(1, Dwords), Compute.get(Header) != 0};
  Stream = Stream.subspan(1 + Dwords);
  return P;
}

[[noreturn]] inline void refusePacket(pm4::Opcode Opcode) {
  if (Opcode >= pm4::DRAW_INDIRECT && Opcode <= pm4::DRAW_INDEX_MULTI_ELEMENT)
    throw Fault("drawing", "drawing is out of scope: the card only computes");
  throw Fault("packet", format("packet 0x%02x is not modelled", Opcode));
}

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_CARD_PACKETS_H
