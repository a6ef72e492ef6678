// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What the driver puts into a stream, and how much.

#include "Rules.h"
#include "card/Packets.h"
#include "pipe/Batch.h"
#include "gtest/gtest.h"

using namespace r600;
using namespace r600::pipe;
using namespace r600::pm4;

namespace {

/// Counts the packets of the last stream.
class Recorder final : public Winsys {
public:
  Recorder() { Info = Card->Info; }

  std::unique_ptr<BufferObject> createBuffer(size_t Bytes,
                                             Domain Where) override {
    return Card->createBuffer(Bytes, Where);
  }
  void submit(std::span<uint32_t> Stream,
              std::span<const BufferObject *const> Buffers) override {
    Card->submit(Stream, Buffers);
    Packets.clear();
    while (auto P = card::takePacket(Stream))
      ++Packets[P->Opcode];
  }
  uint64_t readTimer() override { return Card->readTimer(); }

  std::map<Opcode, int> Packets;

private:
  std::unique_ptr<Winsys> Card = openSoftwareCard(*isa::findChip("cypress"));
};

class Batches : public testing::Test {
protected:
  void launch(std::vector<BufferUse> Uses) {
    GridInfo Grid;
    Grid.Program = Program.get();
    Grid.Gprs = 2;
    Grid.Buffers = std::move(Uses);
    Work.launchWhole(Grid);
  }
  std::map<Opcode, int> finish() {
    Work.finish();
    return static_cast<Recorder &>(D.winsys()).Packets;
  }
  /// Besides one before the first launch, and one after the last.
  int countFlushes() { return finish()[SURFACE_SYNC] - 2; }

  Driver D{std::make_unique<Recorder>()};
  Batch Work{D};
  std::unique_ptr<BufferObject> Program = D.createComputeState(
      {PIPE_SHADER_IR_BINARY, test::Code().finish(*D.info().Chip)});
  Range A = D.pool().allocate(64), B = D.pool().allocate(64);
};

class Pacing : public testing::Test {
protected:
  /// Returns the groups of each stream, if each group takes \p Seconds.
  std::vector<uint64_t> slice(uint64_t Groups, double Seconds,
                              uint8_t Bound = 0) {
    GridInfo Grid;
    Grid.Input = {0, Bound, 0, 0};
    std::vector<uint64_t> Slices;
    for (; Groups != 0; Groups -= Slices.back()) {
      Slices.push_back(Timing.admit(Known, Grid, Groups));
      Timing.learn(double(Slices.back()) * Seconds);
    }
    return Slices;
  }

  /// A round is 16 groups.
  Pacer Timing{{.ComputeUnits = 2}};
  Pace Known;
};

using Slices = std::vector<uint64_t>;

} // namespace

TEST_F(Batches, ASecondLaunchSetsOnlyItsParameters) {
  launch({});
  std::map<Opcode, int> One = finish();
  launch({});
  launch({});
  std::map<Opcode, int> Two = finish();
  EXPECT_EQ(Two[DISPATCH_DIRECT], 2);
  EXPECT_EQ(Two[SET_CONFIG_REG], One[SET_CONFIG_REG]);
  EXPECT_EQ(Two[SET_CONTEXT_REG], One[SET_CONTEXT_REG] + 1);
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

TEST_F(Pacing, AQuickKernelSoonRunsWhole) {
  EXPECT_EQ(slice(2000, 1e-6), Slices({16, 128, 1024, 832}));
  EXPECT_EQ(slice(2000, 1e-6), Slices{2000});
}

TEST_F(Pacing, ASlowKernelGetsATenthOfASecondOrOneRound) {
  EXPECT_EQ(slice(300, 1e-3), Slices({16, 96, 96, 92}));
  Known = {};
  EXPECT_EQ(slice(40, 0.1), Slices({16, 16, 8}));
}

TEST_F(Pacing, AMuchLargerArgumentIsTimedAnew) {
  slice(2000, 1e-6, 1);
  EXPECT_EQ(slice(300, 1e-3, 100), Slices({16, 96, 96, 92}));
}
