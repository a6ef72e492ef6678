// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Checks and relocates command streams.

#include "simulator/linux/Submission.h"
#include "AMDGPUClover/ISA/Formats.h"
#include "common/Settings.h"
#include "simulator/card/Packets.h"
#include "simulator/linux/AllowedRegisters.h"
#include <bitset>
#include <fstream>
#include <unistd.h>

namespace r600::card {

using namespace pm4;

namespace {

class StreamChecker {
public:
  StreamChecker(std::span<uint32_t> Stream, std::span<const Relocation> Buffers,
                const isa::Chip &C)
      : Rest(Stream), Buffers(Buffers), IsCayman(C.has(isa::Chip::Cayman)) {}

  void run() {
    while (std::optional<Command> P = takePacket(Rest))
      check(*P);
  }

private:
  using Command = Packet<uint32_t>;

  struct ColourBuffer {
    std::array<uint32_t, rat::NumWords> Words = {};
    const Relocation *Buffer = nullptr;
  };

  const Relocation &takeRelocation();
  void relocate(const Command &P, size_t Index, uint64_t Bytes);
  void checkRegister(uint32_t Register, uint32_t &Value);
  void checkResource(std::span<uint32_t> Words);
  void checkRegisters(const Command &P, uint32_t First);
  void checkTargets() const;
  void check(const Command &P);

  std::span<uint32_t> Rest;
  std::span<const Relocation> Buffers;
  bool IsCayman;
  // The kernel assumes the worst of what a stream has not set.
  std::array<ColourBuffer, 8> Targets;
  uint32_t TargetMask = UINT32_MAX;
  uint32_t DepthControl = UINT32_MAX;
};

} // namespace

static void require(bool Condition, const char *Problem) {
  if (!Condition)
    throw Fault("submission", Problem);
}

/// A bit for each configuration and context register.
using RegisterSet = std::bitset<RegisterSpaces[1].End / 4>;

static RegisterSet collect(std::span<const RegisterRange> Ranges) {
  RegisterSet Set;
  for (auto [First, Last] : Ranges)
    for (uint32_t Register = First; Register <= Last; Register += 4)
      Set.set(Register / 4);
  return Set;
}

const Relocation &StreamChecker::takeRelocation() {
  constexpr unsigned DwordsPerEntry = 4;
  std::optional<Command> Next = takePacket(Rest);
  if (!Next || Next->Opcode != NOP)
    throw Fault("submission", "an address has no relocation after it");
  require(Next->Body[0] / DwordsPerEntry < Buffers.size(),
          "a relocation is not in the list");
  return Buffers[Next->Body[0] / DwordsPerEntry];
}

void StreamChecker::relocate(const Command &P, size_t Index, uint64_t Bytes) {
  const Relocation &Buffer = takeRelocation();
  require(P.address(Index) + Bytes <= Buffer.Bytes,
          "a packet reaches past its buffer");
  uint64_t Address = Buffer.Address + P.address(Index);
  P.Body[Index] = uint32_t(Address);
  P.Body[Index + 1] = (P.Body[Index + 1] & ~0xFFU) | uint8_t(Address >> 32);
}

void StreamChecker::checkRegister(uint32_t Register, uint32_t &Value) {
  static const RegisterSet Common = collect(CommonRegisters),
                           Cayman = collect(CaymanRegisters),
                           Evergreen = collect(EvergreenRegisters),
                           Relocated = collect(RelocatedRegisters);
  uint32_t Index = Register / 4;
  if (!Common[Index] && !(IsCayman ? Cayman : Evergreen)[Index])
    throw Fault("submission", format("register 0x%x is forbidden", Register));
  const Relocation *Buffer = Relocated[Index] ? &takeRelocation() : nullptr;

  constexpr uint32_t First = rat::reg(0, rat::Base);
  constexpr uint32_t Pitch = rat::reg(1, rat::Base) - First;
  uint32_t Id = (Register - First) / Pitch;
  uint32_t Word = (Register - First) % Pitch / 4;
  bool IsTarget = Id < Targets.size() && Word < rat::NumWords;
  if (IsTarget)
    Targets[Id].Words[Word] = Value;
  if (IsTarget && Word == rat::Base)
    Targets[Id].Buffer = Buffer;
  if (Register == CB_TARGET_MASK)
    TargetMask = Value;
  if (Register == DB_DEPTH_CONTROL)
    DepthControl = Value;

  bool IsAttribute =
      Id < Targets.size()
          ? Word == rat::Attrib
          : Register >= rat::reg(8, rat::Base) &&
                Register < rat::reg(NumRats, rat::Base) &&
                (Register - rat::reg(8, rat::Base)) / 4 % rat::NumWords ==
                    rat::Attrib;
  if (Buffer && !IsAttribute)
    Value += Buffer->Address / AddressUnit;
}

/// Checks a linear surface of \p Rows rows, in all its layers together.
static void checkSurface(const Relocation &Buffer, uint64_t Start,
                         uint32_t Format, uint32_t Mode, uint64_t Pitch,
                         uint64_t Rows) {
  const isa::Layout *Layout = isa::findLayout(Format);
  if (!Layout || Mode > LinearAligned)
    return; // The card refuses these when a kernel uses them.
  require(Mode == LinearGeneral ||
              Pitch % linearPitchAlignment(Layout->bytes()) == 0,
          "a surface's pitch is misaligned");
  require((Start * AddressUnit) + (Pitch * Rows * Layout->bytes()) <=
              Buffer.Bytes,
          "a surface is larger than its buffer");
}

void StreamChecker::checkResource(std::span<uint32_t> Words) {
  uint32_t Type = resource::Type7.get(Words[7]);
  require(Type == resource::Buffer || Type == resource::Texture,
          "a resource has no valid type");
  const Relocation &Buffer = takeRelocation();
  if (Type == resource::Buffer) {
    if (uint64_t(Words[0]) + Words[1] > Buffer.Bytes)
      Words[1] = Buffer.Bytes - Words[0];
    uint64_t Address = Buffer.Address + Words[0];
    Words[0] = uint32_t(Address);
    Words[2] = (Words[2] & ~0xFFU) | uint8_t(Address >> 32);
    return;
  }

  using namespace texture;
  uint64_t Layers = 1 + (Dim0.get(Words[0]) == D3 ? Depth1.get(Words[1])
                                                  : LastLayer5.get(Words[5]));
  checkSurface(Buffer, Words[2], Layout7.get(Words[7]),
               ArrayMode1.get(Words[1]), (Pitch0.get(Words[0]) + 1ULL) * 8,
               (Height1.get(Words[1]) + 1) * Layers);
  Words[2] += Buffer.Address / AddressUnit;
  Words[3] += takeRelocation().Address / AddressUnit;
}

void StreamChecker::checkRegisters(const Command &P, uint32_t First) {
  std::span<uint32_t> Values = P.Body.subspan(1);
  if (P.Opcode == SET_CONFIG_REG || P.Opcode == SET_CONTEXT_REG)
    for (size_t I = 0; I != Values.size(); ++I)
      checkRegister(First + (4 * I), Values[I]);
  require(P.Opcode != SET_SAMPLER || Values.size() % 3 == 0,
          "a sampler has three words");
  if (P.Opcode != SET_RESOURCE)
    return;
  require(Values.size() % 8 == 0, "a resource has eight words");
  for (size_t I = 0; I != Values.size(); I += 8)
    checkResource(Values.subspan(I, 8));
}

void StreamChecker::checkTargets() const {
  constexpr uint32_t DepthOrStencil = 3;
  require(!(DepthControl & DepthOrStencil),
          "depth and stencil tests were not turned off");
  for (unsigned Id = 0; Id != Targets.size(); ++Id) {
    using namespace rat;
    const auto &[Words, Buffer] = Targets[Id];
    if (!((TargetMask >> (4 * Id)) & 0xF) || Layout.get(Words[Info]) == 0)
      continue;
    if (!Buffer)
      throw Fault("submission", "an enabled colour buffer has no address");
    uint64_t Elements = (Words[Pitch] + 1ULL) * 8;
    uint64_t Rows = (Words[Slice] + 1ULL) * 64 / Elements;
    checkSurface(*Buffer, Words[Base], Layout.get(Words[Info]),
                 rat::ArrayMode.get(Words[Info]), Elements,
                 Rows * (LastLayer.get(Words[View]) + 1));
  }
}

void StreamChecker::check(const Command &P) {
  if (std::optional<uint32_t> First = P.firstRegister())
    return checkRegisters(P, *First);

  switch (P.Opcode) {
  case NOP:
    return;
  case CONTEXT_CONTROL:
    return P.requireSize(2);
  case DEALLOC_STATE:
    require(IsCayman, "only Cayman has DEALLOC_STATE");
    [[fallthrough]];
  case CLEAR_STATE:
  case PFP_SYNC_ME:
    return P.requireSize(1);
  case DISPATCH_DIRECT:
    P.requireSize(4);
    return checkTargets();
  case CP_DMA: {
    P.requireSize(5);
    uint32_t Bytes = cp_dma::Bytes4.get(P.Body[4]);
    if (cp_dma::Source1.get(P.Body[1]) == cp_dma::Memory)
      relocate(P, 0, Bytes);
    else
      require(Bytes % 4 == 0, "a fill must be whole dwords");
    return relocate(P, 2, Bytes);
  }
  case SURFACE_SYNC:
    P.requireSize(4);
    if (P.Body[1] != UINT32_MAX || P.Body[2] != 0)
      P.Body[2] += takeRelocation().Address / AddressUnit;
    return;
  case EVENT_WRITE:
    if (P.Body.size() == 1)
      return;
    P.requireSize(3);
    return relocate(P, 1, 0);
  case EVENT_WRITE_EOP:
    P.requireSize(5);
    return relocate(P, 1, 0);
  case WAIT_REG_MEM:
    P.requireSize(6);
    if (P.Body[0] & wait::OnMemory)
      relocate(P, 1, 0);
    return;
  case MEM_WRITE:
    P.requireSize(4);
    require(P.Body[0] % 8 == 0,
            "MEM_WRITE needs an address that is a multiple of 8");
    return relocate(P, 0, 8);
  default:
    refusePacket(P.Opcode);
  }
}

/// Appends a line for utils/run-suite.py linux-checker: whether the chip is a
/// Cayman, the number of buffers, their sizes, and the stream.
static void record(std::span<const uint32_t> Stream,
                   std::span<const Relocation> Buffers, const isa::Chip &C) {
  static const std::string Path = settings::Streams.get();
  if (Path.empty())
    return;
  std::string Line = format("%x %zx", C.has(isa::Chip::Cayman), Buffers.size());
  for (const Relocation &Buffer : Buffers)
    Line += format(" %lx", Buffer.Bytes);
  for (uint32_t Word : Stream)
    Line += format(" %x", Word);
  // One write, as another card may append too.
  std::ofstream(format("%s.%d", Path.c_str(), getpid()), std::ios::app)
      << Line + '\n';
}

void checkAndRelocate(std::span<uint32_t> Stream,
                      std::span<const Relocation> Buffers, const isa::Chip &C) {
  require(Stream.size() <= MaxStreamDwords, "the stream is too long");
  record(Stream, Buffers, C);
  StreamChecker(Stream, Buffers, C).run();
}

} // namespace r600::card
