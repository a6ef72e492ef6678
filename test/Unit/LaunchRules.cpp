// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Breaks each rule that only a launch can check, beside code that keeps it.

#include "Assembler.h"
#include "pipe/Driver.h"
#include "gtest/gtest.h"

using namespace r600;
using namespace r600::test;
using enum AluOp;

namespace {

class LaunchRules : public testing::Test {
protected:
  LaunchRules() {
    Grid.Gprs = 8;
    Grid.StackEntries = 2;
    Grid.Buffers = {Buffer};
  }

  std::string launch(const Code &Program) {
    auto Uploaded = Driver.createComputeState(
        {pipe::PIPE_SHADER_IR_BINARY, Program.finish(*Driver.info().Chip)});
    Grid.Program = Uploaded.get();
    return brokenRule([&] { Driver.launchGrid(Grid); });
  }

  Code loadAt(uint32_t Offset, unsigned Resource = 1, unsigned Format = 0x0D) {
    return Code()
        .compute(set(gpr(2), Buffer.Offset + Offset))
        .read(load(3, 2, Resource, Format));
  }

  Code storeAt(uint32_t Offset) {
    return Code()
        .compute(set(gpr(4), (Buffer.Offset + Offset) / 4) +
                 set(gpr(2), Buffer.Offset + Offset) + set(gpr(3), 42))
        .store(3, 4);
  }

  pipe::Driver Driver;
  card::Options &Settings = *Driver.winsys().cardOptions();
  pipe::Range Buffer = Driver.pool().allocate(16);
  pipe::GridInfo Grid;
};

} // namespace

TEST_F(LaunchRules, Unbound) {
  EXPECT_EQ(launch(loadAt(0)), "");
  EXPECT_EQ(launch(loadAt(0, 9)), "unbound");
  EXPECT_EQ(launch(storeAt(0).store(3, 4, 1)), "unbound");
  EXPECT_EQ(launch(Code().spill(0)), "unbound");

  Code Atomic = storeAt(0).store(3, 4, 0, isa::RatOp::ADD_RTN);
  EXPECT_EQ(launch(Atomic), "unbound");
  Grid.ReturnsAtomics = true;
  EXPECT_EQ(launch(Atomic), "");
  EXPECT_EQ(*Driver.pool().data(Buffer.Offset), 84);
}

TEST_F(LaunchRules, Format) { EXPECT_EQ(launch(loadAt(0, 1, 0x3F)), "format"); }

TEST_F(LaunchRules, Alignment) { EXPECT_EQ(launch(loadAt(2)), "alignment"); }

TEST_F(LaunchRules, IndexedGpr) {
  auto At = [](uint32_t Index) {
    return Code().compute(bundle(op(MOVA_INT, 0, {Literal}, 0), {Index, 0}) +
                          bundle(op(MOV, gpr(1), {gpr(2) | alu::Rel(1)})));
  };
  EXPECT_EQ(launch(At(5)), "");
  EXPECT_EQ(launch(At(6)), "gpr-count");
  EXPECT_EQ(launch(At(-3)), "gpr-count");
}

TEST_F(LaunchRules, LdsSize) {
  auto At = [](uint32_t Address) {
    return Code().compute(
        bundle(op(LDS_WRITE, 0, {Literal, One}), {Address, 0}));
  };
  Grid.LdsBytes = 16;
  EXPECT_EQ(launch(At(12)), "");
  EXPECT_EQ(launch(At(16)), "lds-size");
  Grid.LdsBytes = 32772;
  EXPECT_EQ(launch(At(12)), "lds-size");
}

TEST_F(LaunchRules, ScratchSize) {
  Grid.ScratchBytes = 32;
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
                         .compute(set(gpr(4), Buffer.Offset / 4) +
                                  bundle(op(ADD_INT, gpr(5), {gpr(5), One})))
                         .store(5, 4)),
              "");
  EXPECT_EQ(*Driver.pool().data(Buffer.Offset), 1);
}

TEST_F(LaunchRules, UnfinishedWrite) {
  Settings.Check = true;
  EXPECT_EQ(launch(storeAt(0).control(CfOp::WAIT_ACK).read(load(5, 2))), "");
  EXPECT_EQ(launch(storeAt(0).read(load(5, 2))), "unfinished-write");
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
