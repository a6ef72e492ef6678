// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What the driver puts into a stream, and how much.

#include "BareKernel.h"
#include "Recorder.h"
#include "Rules.h"
#include "gtest/gtest.h"

using namespace r600;
using namespace r600::pipe;
using namespace r600::pm4;

namespace {

class Batches : public testing::Test {
protected:
  Batches() {
    Kernel.load(test::Code().finish(*D.info().Chip));
    Work.makeResident(*A);
  }

  static Binding use(Resource *Buffer, bool Writes) {
    return {Buffer, 0, Buffer->Bytes,
            Writes ? llvm::clover::BufferWritten : 0U};
  }
  void launch(std::vector<Binding> Uses,
              std::array<uint32_t, 3> Groups = {1, 1, 1}) {
    Kernel.Grid.Grid = Groups;
    Kernel.Grid.Bindings = std::move(Uses);
    Kernel.launch(Work);
  }
  std::map<Opcode, int> finish() {
    Kernel.finish(Work);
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
  driver::Screen D{std::make_unique<test::Recorder>(
      "cypress", [this](card::Packet<uint32_t> P) { record(P); })};
  driver::Batch Work{D};
  tools::BareKernel Kernel{D};
  std::unique_ptr<Resource> Buffers[2] = {D.createResource(64),
                                          D.createResource(64)};
  Resource *A = Buffers[0].get(), *B = Buffers[1].get();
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
      for (Resource *Second : {A, B}) {
        launch({use(A, FirstWrites)});
        launch({use(Second, SecondWrites)});
        EXPECT_EQ(countFlushes(), Second == A && (FirstWrites || SecondWrites));
      }
}

TEST_F(Batches, TransfersAreOrderedLikeLaunches) {
  const uint8_t Zero[] = {0};
  for (Resource *Filled : {A, B}) {
    launch({use(A, false)});
    Work.fill({Filled}, Zero, {Filled->Bytes, 1, 1});
    launch({use(A, false)});
    EXPECT_EQ(countFlushes(), Filled == A ? 2 : 0);
  }
}

TEST_F(Batches, NoDispatchHasOver65535GroupsOnAnAxis) {
  using Sizes = std::vector<std::array<uint32_t, 3>>;
  auto Slice = [&](std::array<uint32_t, 3> Groups) {
    launch({use(A, true)}, Groups);
    EXPECT_EQ(countFlushes(), 0);
    return std::exchange(Dispatches, {});
  };
  EXPECT_EQ(Slice({65535, 2, 1}), Sizes({{65535, 2, 1}}));
  EXPECT_EQ(Slice({65536, 2, 1}),
            Sizes({{65535, 1, 1}, {1, 1, 1}, {65535, 1, 1}, {1, 1, 1}}));
  EXPECT_EQ(Slice({2, 65537, 1}), Sizes({{2, 65535, 1}, {2, 2, 1}}));
  EXPECT_EQ(Slice({1, 2, 65538}), Sizes({{1, 2, 65535}, {1, 2, 3}}));
}
