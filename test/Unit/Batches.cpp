// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What the driver puts into a stream, and how much.

#include "Recorder.h"
#include "Rules.h"
#include "pipe/Batch.h"
#include "gtest/gtest.h"

using namespace r600;
using namespace r600::pipe;
using namespace r600::pm4;

namespace {

class Batches : public testing::Test {
protected:
  void launch(std::vector<BufferUse> Uses,
              std::array<uint32_t, 3> Groups = {1, 1, 1}) {
    GridInfo Grid;
    Grid.Grid = Groups;
    Grid.Program = Program.get();
    Grid.Gprs = 2;
    Grid.Buffers = std::move(Uses);
    Work.launchWhole(Grid);
  }
  std::map<Opcode, int> finish() {
    Work.finish();
    return std::exchange(Packets, {});
  }
  /// Besides one before the first launch, and one after the last.
  int countFlushes() { return finish()[SURFACE_SYNC] - 2; }

  void record(card::Packet<uint32_t> P) {
    ++Packets[P.Opcode];
    if (P.Opcode == DISPATCH_DIRECT)
      Dispatches.push_back({P.Body[0], P.Body[1], P.Body[2]});
  }

  std::map<Opcode, int> Packets;
  std::vector<std::array<uint32_t, 3>> Dispatches;
  Driver D{std::make_unique<test::Recorder>(
      "cypress", [this](card::Packet<uint32_t> P) { record(P); })};
  Batch Work{D};
  std::unique_ptr<ComputeProgram> Program = D.createComputeState(
      {PIPE_SHADER_IR_BINARY, test::Code().finish(*D.info().Chip)});
  Range A = D.pool().allocate(64), B = D.pool().allocate(64);
};

} // namespace

TEST_F(Batches, ASecondLaunchSetsOnlyItsParameters) {
  launch({});
  std::map<Opcode, int> One = finish();
  launch({});
  launch({});
  std::map<Opcode, int> Two = finish();
  EXPECT_EQ(Two[DISPATCH_DIRECT], 2);
  EXPECT_EQ(Two[SET_CONFIG_REG], One[SET_CONFIG_REG]);
  EXPECT_EQ(Two[SET_CONTEXT_REG], One[SET_CONTEXT_REG] + 2);
  EXPECT_EQ(Two[SET_RESOURCE], One[SET_RESOURCE] + 2);
  EXPECT_EQ(Two[EVENT_WRITE], One[EVENT_WRITE]);
}

TEST_F(Batches, AFlushStandsOnlyBetweenAWriteAndAnotherUse) {
  for (bool FirstWrites : {false, true})
    for (bool SecondWrites : {false, true})
      for (Range Second : {A, B}) {
        launch({{A, FirstWrites}});
        launch({{Second, SecondWrites}});
        EXPECT_EQ(countFlushes(),
                  Second.Offset == A.Offset && (FirstWrites || SecondWrites));
      }
}

TEST_F(Batches, TransfersAreOrderedLikeLaunches) {
  const uint8_t Zero[] = {0};
  for (Range Filled : {A, B}) {
    launch({{A, false}});
    Work.fill({Filled.Offset}, Zero, {Filled.Bytes, 1, 1});
    launch({{A, false}});
    EXPECT_EQ(countFlushes(), Filled.Offset == A.Offset ? 2 : 0);
  }
}

TEST_F(Batches, NoDispatchHasOver65535GroupsOnAnAxis) {
  using Sizes = std::vector<std::array<uint32_t, 3>>;
  auto Slice = [&](std::array<uint32_t, 3> Groups) {
    launch({{A, true}}, Groups);
    EXPECT_EQ(countFlushes(), 0);
    return std::exchange(Dispatches, {});
  };
  EXPECT_EQ(Slice({65535, 2, 1}), Sizes({{65535, 2, 1}}));
  EXPECT_EQ(Slice({65536, 2, 1}),
            Sizes({{65535, 1, 1}, {1, 1, 1}, {65535, 1, 1}, {1, 1, 1}}));
  EXPECT_EQ(Slice({2, 65537, 1}), Sizes({{2, 65535, 1}, {2, 2, 1}}));
  EXPECT_EQ(Slice({1, 2, 65538}), Sizes({{1, 2, 65535}, {1, 2, 3}}));
}
