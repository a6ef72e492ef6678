// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// How many work-groups a stream is given, by times that are made up.

#include "driver/Pacer.h"
#include "gtest/gtest.h"

using namespace r600::driver;

namespace {

using Slices = std::vector<uint64_t>;

class Pacing : public testing::Test {
protected:
  /// Returns the groups of each stream, if each group takes \p Seconds.
  Slices slice(uint32_t Groups, double Seconds,
               std::array<double, 2> Arguments = {}) {
    Grid.Numbers.assign(Arguments.begin(), Arguments.end());
    Grid.Grid[0] = Groups;
    Slices Streams;
    for (; Groups != 0; Groups -= Streams.back()) {
      Streams.push_back(Timing.admit(Known, Grid, Groups));
      Timing.learn(double(Streams.back()) * Seconds);
    }
    return Streams;
  }

  /// Whether a launch starts with one round, after a quick one of 2,000 groups.
  bool isTimedAnew(std::array<double, 2> Before, std::array<double, 2> Now,
                   uint32_t Groups = 2000) {
    slice(2000, 1e-6, Before);
    return slice(Groups, 1e-6, Now).front() == Round;
  }

  static constexpr uint64_t Round = 16;
  Pacer Timing{/*Simds=*/2};
  Pace Known;
  GridInfo Grid;
};

} // namespace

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
  slice(300, 1e-6, {256});
  EXPECT_EQ(slice(300, 1e-3, {25600}), Slices({16, 96, 96, 92}));
}

TEST_F(Pacing, ALargerArgumentMakesTheFirstStreamShorter) {
  slice(300, 1e-3, {992});
  EXPECT_EQ(slice(300, 3e-3, {2992}).front(), 32U);
}

TEST_F(Pacing, AnyArgumentMayBoundALoop) {
  EXPECT_FALSE(isTimedAnew({1000, 1000}, {4000, 1000}));
  EXPECT_TRUE(isTimedAnew({1000, 1000}, {4000, 4000}));
  EXPECT_TRUE(isTimedAnew({-1}, {-1000}));
  EXPECT_FALSE(isTimedAnew({0}, {1}));
  // It may be the step.
  EXPECT_TRUE(isTimedAnew({1000}, {1}));
  EXPECT_TRUE(isTimedAnew({0.1}, {0.0001}));
}

TEST_F(Pacing, TheGlobalSizeMayBoundALoop) {
  EXPECT_FALSE(isTimedAnew({}, {}, 4000));
  EXPECT_TRUE(isTimedAnew({}, {}, 40000));
  EXPECT_TRUE(isTimedAnew({}, {}, 100));
}

TEST_F(Pacing, ABuffersSizeMayBoundALoop) {
  Grid.Bindings = {{nullptr, 0, 64, 0}};
  slice(2000, 1e-6);
  Grid.Bindings = {{nullptr, 1 << 20, 64, 0}};
  EXPECT_EQ(slice(2000, 1e-6), Slices{2000});
  Grid.Bindings = {{nullptr, 1 << 20, 6400, 0}};
  EXPECT_EQ(slice(2000, 1e-6).front(), Round);
}
