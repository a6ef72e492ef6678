// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Breaks each rule that only a launch can check, beside code that keeps it.

#include "BareKernel.h"
#include "Recorder.h"
#include "Rules.h"
#include "gtest/gtest.h"
#include <set>

using namespace r600;
using namespace r600::test;
using enum AluOp;

namespace {

class LaunchRules : public testing::Test {
protected:
  LaunchRules() {
    Takes.GPRs = 8;
    Takes.StackEntries = 2;
  }

  std::string launch(const Code &Program) {
    Kernel.load(Program.finish(*Driver.info().Chip));
    return brokenRule([&] {
      Kernel.launch(Work);
      Kernel.finish(Work);
    });
  }

  Code loadAt(uint32_t Offset, unsigned Resource = 1, unsigned Format = 0x0D) {
    return Code()
        .compute(set(gpr(2), Address + Offset))
        .read(load(3, 2, Resource, Format));
  }

  Code storeAt(uint32_t Offset) {
    return Code()
        .compute(set(gpr(4), (Address + Offset) / 4) +
                 set(gpr(2), Address + Offset) + set(gpr(3), 42))
        .store(3, 4);
  }

  /// Returns what \p Program leaves in R3.x.
  uint32_t result(Code Program) {
    EXPECT_EQ(launch(Program.compute(set(gpr(4), Address / 4)).store(3, 4)),
              "");
    return firstDword();
  }

  uint32_t firstDword() {
    uint32_t Value = 0;
    Work.copy(pipe::Place::onHost(&Value), {Buffer.get()}, {4, 1, 1});
    Work.finish();
    return Value;
  }

  uint32_t apply(AluOp Op, uint32_t Operand) {
    return result(Code().compute(set(gpr(5), Operand) +
                                 bundle(op(Op, gpr(3), {gpr(5)}))));
  }

  driver::Screen Driver{openCard("cypress")};
  driver::Batch Work{Driver};
  card::Options &Settings = optionsOf(Driver);
  std::unique_ptr<pipe::Resource> Buffer = Driver.createResource(16);
  tools::BareKernel Kernel{Driver};
  uint32_t Address = Kernel.bind(Work, *Buffer);
  pipe::GridInfo &Grid = Kernel.Grid;
  llvm::clover::KernelResources &Takes = Kernel.Info.Resources;
};

} // namespace

TEST_F(LaunchRules, Unbound) {
  EXPECT_EQ(launch(loadAt(0)), "");
  EXPECT_EQ(launch(loadAt(0, 9)), "unbound");
  EXPECT_EQ(launch(storeAt(0).store(3, 4, 1)), "unbound");
  EXPECT_EQ(launch(Code().spill(0)), "unbound");

  EXPECT_EQ(launch(loadAt(0, driver::AtomicResults)), "unbound");
  Kernel.Info.Needs = llvm::clover::NeedsAtomicReturn;
  EXPECT_EQ(launch(loadAt(0, driver::AtomicResults)), "");
  EXPECT_EQ(launch(storeAt(0).store(3, 4, 0, isa::RatOp::ADD_RTN)), "");
  EXPECT_EQ(firstDword(), 84U);
}

TEST_F(LaunchRules, Format) { EXPECT_EQ(launch(loadAt(0, 1, 0x3F)), "format"); }

TEST_F(LaunchRules, Alignment) { EXPECT_EQ(launch(loadAt(2)), "alignment"); }

TEST_F(LaunchRules, LdsSize) {
  Grid.LdsBytes = 32768;
  EXPECT_EQ(launch(Code()), "");
  Grid.LdsBytes = 32772;
  EXPECT_EQ(launch(Code()), "lds-size");
}

TEST_F(LaunchRules, ScratchSize) {
  Takes.ScratchBytes = 32;
  EXPECT_EQ(launch(Code().spill(1)), "");
  EXPECT_EQ(launch(Code().spill(2)), "scratch-size");
}

TEST_F(LaunchRules, Bounds) {
  EXPECT_EQ(launch(storeAt(16)), "");
  Settings.Check = true;
  EXPECT_EQ(launch(storeAt(12)), "");
  EXPECT_EQ(launch(storeAt(16)), "bounds");
  EXPECT_EQ(launch(loadAt(12)), "");
  EXPECT_EQ(launch(loadAt(16)), "bounds");
}

TEST_F(LaunchRules, NothingBeyondThePoolIsReached) {
  for (uint32_t Offset : {0x80000000U, 0xFFFFE000U})
    EXPECT_EQ(launch(storeAt(Offset)
                         .read(load(5, 2))
                         .compute(set(gpr(4), Address / 4) +
                                  bundle(op(ADD_INT, gpr(5), {gpr(5), One})))
                         .store(5, 4)),
              "");
  EXPECT_EQ(firstDword(), 1U);
}

TEST_F(LaunchRules, UnfinishedWrite) {
  Settings.Check = true;
  EXPECT_EQ(launch(storeAt(0).control(CfOp::WAIT_ACK).read(load(5, 2))), "");
  EXPECT_EQ(launch(storeAt(0).read(load(5, 2))), "unfinished-write");
}

TEST_F(LaunchRules, StaleCache) {
  Settings.Check = true;
  Grid.Bindings[0].Use = llvm::clover::BufferWritten;
  EXPECT_EQ(launch(loadAt(0)), "");
  EXPECT_EQ(launch(storeAt(0).control(CfOp::WAIT_ACK).read(load(5, 2))),
            "stale-cache");
}

TEST_F(LaunchRules, WritePaths) {
  Settings.Check = true;
  const isa::Chip &C = *Driver.info().Chip;
  EXPECT_EQ(launch(storeAt(0).store(3, 4)), "");
  EXPECT_EQ(launch(storeAt(0).storePair(3, 4, C)), "write-paths");
  EXPECT_EQ(launch(storeAt(0).control(CfOp::WAIT_ACK).storePair(3, 4, C)), "");
}

TEST_F(LaunchRules, GroupSize) {
  Grid.Block = {256, 1, 1};
  Takes.GPRs = 62;
  EXPECT_EQ(launch(Code()), "");
  Takes.GPRs = 63;
  EXPECT_EQ(launch(Code()), "group-size");
  Grid.Block = {192, 1, 1};
  EXPECT_EQ(launch(Code()), "");
  Takes.StackEntries = 171;
  EXPECT_EQ(launch(Code()), "group-size");
}

TEST_F(LaunchRules, WavefrontsTakeTurnsByTheSeed) {
  Settings.Check = true;
  Grid.Block = {256, 1, 1};
  std::set<uint32_t> LastWriters;
  for (Settings.Seed = 0; Settings.Seed != 32; ++Settings.Seed) {
    Code WriteId = Code().compute(bundle(op(MOV, gpr(3), {gpr(0)})));
    uint32_t Last = result(WriteId);
    EXPECT_EQ(result(WriteId), Last);
    LastWriters.insert(Last / 64);
  }
  EXPECT_EQ(LastWriters.size(), 4U);
}

TEST_F(LaunchRules, Rounding) {
  // A third is 0x3EAAAAAA.AB, and 2^32 / 6 is 0x2AAAAAAA.AB.
  Settings.Approximations = card::Rounding::Down;
  EXPECT_EQ(apply(RECIP_IEEE, 0x40400000), 0x3EAAAAAAU);
  EXPECT_EQ(apply(RECIP_UINT, 6), 0x2AAAAAAAU);
  Settings.Approximations = card::Rounding::Nearest;
  EXPECT_EQ(apply(RECIP_IEEE, 0x40400000), 0x3EAAAAABU);
  // LLVM's division needs this one never to be too high.
  EXPECT_EQ(apply(RECIP_UINT, 6), 0x2AAAAAAAU);
  Settings.Approximations = card::Rounding::Up;
  EXPECT_EQ(apply(RECIP_UINT, 3), 0x55555556U);
  EXPECT_EQ(apply(RECIP_IEEE, 0x40000000), 0x3F000000U);
}

TEST_F(LaunchRules, Launch) {
  Grid.Block = {32, 32, 1};
  EXPECT_EQ(launch(Code()), "");
  Grid.Block = {32, 32, 2};
  EXPECT_EQ(launch(Code()), "launch");
}

TEST_F(LaunchRules, TimeLimit) {
  Settings.TimeLimit = std::chrono::milliseconds(10);
  EXPECT_EQ(
      launch(
          Code().control(CfOp::LOOP_START_DX10, 2).control(CfOp::LOOP_END, 1)),
      "time-limit");
}

TEST_F(LaunchRules, TheTimeLimitIsForAllSlicesTogether) {
  // Each of these dispatches is soon over.
  Settings.TimeLimit = std::chrono::milliseconds(200);
  Grid.Grid = {65536, 65535, 1};
  EXPECT_EQ(launch(Code()), "time-limit");
}

TEST_F(LaunchRules, AFaultInALaterSliceHasTheAddressOfTheListing) {
  // From group 65,535 on, the address is odd.
  Kernel.load(Code()
                  .compute(bundle(op(SETGE_UINT, gpr(2), {gpr(1), Literal}),
                                  {65535, 0}) +
                           bundle(op(AND_INT, gpr(2), {gpr(2), One})))
                  .read(load(3, 2))
                  .finish(*Driver.info().Chip));
  Grid.Grid[0] = 65536;
  auto Run = [&]() -> std::string {
    try {
      Kernel.launch(Work);
      Kernel.finish(Work);
      return "";
    } catch (const Fault &F) {
      return F.what();
    }
  };
  std::string Sliced = Run();
  Settings.OnLaunch = [](const card::Statistics &) {};
  EXPECT_EQ(Sliced, Run());
  EXPECT_TRUE(Sliced.starts_with("at 0x")) << Sliced;
}
