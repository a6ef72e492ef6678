// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Joins the lanes' addresses into requests, and counts conflicts of banks.

#include "simulator/timing/Trace.h"
#include <algorithm>
#include <bit>

namespace r600::timing {

bool Trace::enter(uint32_t Instruction) {
  constexpr size_t MaxEntries = 8192;
  if (Steps.size() + Requests.size() >= MaxEntries)
    return false;
  Steps.push_back({Instruction});
  return true;
}

/// How many runs of \p Width lanes have an active one.
static unsigned countRuns(uint64_t Lanes, unsigned Width) {
  unsigned Runs = 0;
  for (; Lanes != 0; Lanes >>= Width)
    Runs += (Lanes & ((1U << Width) - 1)) != 0;
  return Runs;
}

void Trace::accessMemory(uint32_t Address, Path Way, const LaneAddresses &At,
                         unsigned Bytes) {
  auto First = std::ssize(Requests);
  for (uint64_t Rest = At.Lanes; Rest != 0; Rest &= Rest - 1) {
    uint64_t Start = At.Of[std::countr_zero(Rest)];
    for (uint64_t Line = Start / LineBytes; Line * LineBytes < Start + Bytes;
         ++Line) {
      auto Known = std::ranges::find(Requests.begin() + First, Requests.end(),
                                     uint32_t(Line), &Request::Line);
      if (Known != Requests.end())
        ++Known->Lanes;
      else
        Requests.push_back({uint32_t(Line), 1});
    }
  }
  auto Count = uint8_t(std::ssize(Requests) - First);
  unsigned Cycles = countRuns(At.Lanes, FetchLanesPerCycle);
  if (Way >= Path::FastWrite) {
    // A quarter of a wavefront takes a cycle if it is coalesced, or else two.
    unsigned Quarters = countRuns(At.Lanes, 16);
    bool IsCoalesced =
        Way == Path::FastWrite && Count * LineBytes <= Quarters * 16 * Bytes;
    Cycles = Quarters * (IsCoalesced ? 1 : 2);
  }
  Accesses.push_back({Way, uint8_t(Cycles), Count,
                      uint16_t(std::popcount(At.Lanes) * Bytes), Address});
  ++Steps.back().Accesses;
}

void Trace::accessLocal(uint32_t Address, const Machine &M,
                        std::span<const LaneAddresses> Sets, bool IsRead) {
  // Half of a wavefront has two cycles, in each of which a bank gives a dword.
  constexpr unsigned Cycles = 2;
  unsigned Half = M.Chip.waveSize() / 2;
  uint32_t Stalls = 0;
  for (unsigned First : {0U, Half}) {
    std::array<uint64_t, 64> Dwords;
    auto *End = Dwords.begin();
    for (const LaneAddresses &Set : Sets)
      for (unsigned Lane = First; Lane != First + Half; ++Lane)
        if (Set.Lanes >> Lane & 1)
          *End++ = Set.Of[Lane] / 4;
    if (IsRead) {
      std::sort(Dwords.begin(), End);
      End = std::unique(Dwords.begin(), End);
    }
    std::array<unsigned, 32> Load = {};
    for (uint64_t Dword : std::span(Dwords.begin(), End))
      ++Load[Dword % M.Board.LdsBanks];
    Stalls += std::max(std::ranges::max(Load), Cycles) - Cycles;
  }
  Steps.back().Stalls += Stalls;
  if (Stalls != 0)
    Conflicts.push_back({Steps.back().Instruction, Address, Stalls});
}

Sample::Sample(uint64_t Groups, unsigned WavesOfGroup)
    : WavesOfGroup(WavesOfGroup), Period(Groups), RunLength(Groups) {
  // Each run is about as much as the largest chip holds at once.
  constexpr uint64_t Runs = 4, WavesOfRun = 512;
  if (Groups > Runs * (WavesOfRun / WavesOfGroup)) {
    Period = Groups / Runs;
    RunLength = WavesOfRun / WavesOfGroup;
  }
  Waves.resize(std::min(Groups, Runs * RunLength) * WavesOfGroup);
}

Trace *Sample::find(uint64_t Group) {
  uint64_t InRun = (Group % Period) - ((Period - RunLength) / 2);
  uint64_t Index = ((Group / Period * RunLength) + InRun) * WavesOfGroup;
  return InRun < RunLength && Index < Waves.size() ? &Waves[Index] : nullptr;
}

} // namespace r600::timing
