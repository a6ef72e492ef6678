// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The parts of the timing model, against the rules of AMD's optimization
/// guide. docs/timing.md has the line of each.

#include "simulator/timing/Estimate.h"
#include "simulator/timing/MemorySystem.h"
#include "gtest/gtest.h"

using namespace r600;
using namespace r600::timing;

namespace {

const isa::Chip &chip(const char *Name) {
  return *llvm::clover::findChip(Name);
}

LaneAddresses strided(uint64_t Stride, uint64_t Start = 0,
                      uint64_t Lanes = ~0ULL) {
  LaneAddresses At{Lanes, {}};
  for (unsigned Lane = 0; Lane != At.Of.size(); ++Lane)
    At.Of[Lane] = Start + (Lane * Stride);
  return At;
}

unsigned countStalls(const char *Chip, std::vector<LaneAddresses> Sets,
                     bool IsRead = true) {
  Trace T;
  T.enter(0);
  T.accessLocal(0, Machine(chip(Chip)), Sets, IsRead);
  return T.Steps.back().Stalls;
}

Trace::Access access(Path Way, const LaneAddresses &At, unsigned Bytes) {
  Trace T;
  T.enter(0);
  T.accessMemory(0, Way, At, Bytes);
  return T.Accesses.back();
}

TEST(Timing, EachLaneGetsTwoDwordsWithoutAStall) {
  EXPECT_EQ(countStalls("cypress", {strided(4)}), 0U);
  EXPECT_EQ(countStalls("cypress", {strided(8), strided(8, 4)}), 0U);
}

TEST(Timing, SixteenBanksGiveHalfAsMuch) {
  EXPECT_EQ(countStalls("redwood", {strided(4)}), 0U);
  EXPECT_EQ(countStalls("redwood", {strided(8), strided(8, 4)}), 4U);
}

TEST(Timing, OneBankServesOneLaneAtATime) {
  EXPECT_EQ(countStalls("cypress", {strided(128)}), 64U - 4);
}

TEST(Timing, OnlyReadsShareADword) {
  EXPECT_EQ(countStalls("cypress", {strided(0)}), 0U);
  EXPECT_EQ(countStalls("cypress", {strided(0)}, /*IsRead=*/false), 64U - 4);
}

TEST(Timing, AFetchTakesFourLanesACycleWhateverItsSize) {
  EXPECT_EQ(access(Path::CachedRead, strided(4), 4).Cycles, 16);
  EXPECT_EQ(access(Path::CachedRead, strided(16), 16).Cycles, 16);
  EXPECT_EQ(access(Path::CachedRead, strided(4, 0, 0xFF), 4).Cycles, 2);
}

TEST(Timing, AScatteredWriteTakesTwiceAsLong) {
  EXPECT_EQ(access(Path::FastWrite, strided(4), 4).Cycles, 4);
  EXPECT_EQ(access(Path::FastWrite, strided(256), 4).Cycles, 8);
}

TEST(Timing, ChannelsAreInterleavedAt256Bytes) {
  auto CountBusy = [](unsigned Stride) {
    MemorySystem Memory{Machine(chip("cypress"))};
    for (unsigned N = 0; N != 8; ++N)
      Memory.request(0, 0, Path::UncachedRead, {N * Stride / LineBytes, 1});
    return std::ranges::count_if(
        Memory.Channels, [](const auto &C) { return C.Pins.Busy != 0; });
  };
  EXPECT_EQ(CountBusy(64), 2);
  EXPECT_EQ(CountBusy(256), 8);
  EXPECT_EQ(CountBusy(2048), 1);
}

TEST(Timing, EachSimdHasItsOwnL1AndAllShareL2) {
  MemorySystem Memory{Machine(chip("cypress"))};
  for (unsigned Simd : {0, 0, 1})
    Memory.request(0, Simd, Path::CachedRead, {7, 1});
  EXPECT_EQ(Memory.LinesMoved, 1U);
  EXPECT_EQ(Memory.L1Hits, 1U);
  EXPECT_EQ(Memory.L2Hits, 1U);
}

TEST(Timing, RegistersAndLocalMemoryLimitTheGroups) {
  auto Count = [](unsigned Gprs, unsigned LdsBytes) {
    return countGroupsOfSimd(chip("cypress"), {1, Gprs, 0, LdsBytes, 248})
        .first;
  };
  EXPECT_EQ(Count(2, 0), 8U);
  EXPECT_EQ(Count(31, 4096), 8U);
  EXPECT_EQ(Count(32, 0), 7U);
  EXPECT_EQ(Count(2, 8193), 3U);
}

} // namespace
