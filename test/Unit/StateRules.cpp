// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Takes one thing at a time out of the driver's stream, which the card must
/// then refuse.

#include "BareKernel.h"
#include "Recorder.h"
#include "Rules.h"
#include "gtest/gtest.h"

using namespace r600;
using namespace r600::pm4;
using namespace r600::test;

using Packet = card::Packet<uint32_t>;

namespace {
struct Shape {
  uint32_t Items = 1, Gprs = 2, LdsBytes = 0, ScratchBytes = 0;
  std::optional<pipe::Image> Written = {};
};
} // namespace

/// Runs a launch, a fill and a launch, all on one buffer. Returns
/// the rule that the stream breaks after \p Change has seen its packets.
static std::string run(const char *Chip, const Recorder::Visitor &Change,
                       Shape Grid = {}) {
  driver::Screen D(std::make_unique<Recorder>(Chip, Change));
  driver::Batch Work(D);
  auto Buffer = D.createResource(1 << 16);
  tools::BareKernel Kernel(D);
  Kernel.load((Grid.ScratchBytes != 0 ? Code().spill(0) : Code())
                  .finish(*D.info().Chip));
  Kernel.bind(Work, *Buffer);
  Kernel.Info.Resources = {.GPRs = Grid.Gprs,
                           .ScratchBytes = Grid.ScratchBytes};
  Kernel.Grid.Block[0] = Grid.Items;
  Kernel.Grid.LdsBytes = Grid.LdsBytes;
  if (Grid.Written)
    Kernel.Grid.Bindings[0].As = *Grid.Written;
  return brokenRule([&] {
    const uint8_t Zero[] = {0};
    Kernel.launch(Work);
    Work.fill({Buffer.get()}, Zero, {Buffer->Bytes, 1, 1});
    Kernel.launch(Work);
    Kernel.finish(Work);
  });
}

static void erase(Packet P) {
  std::fill_n(P.Body.data() - 1, 1 + P.Body.size(), header::Filler);
}

/// Returns where \p P has the value of \p Register, if it sets that.
static uint32_t *findValue(Packet P, uint32_t Register) {
  std::optional<uint32_t> First = P.firstRegister();
  size_t Index = First ? 1 + ((Register - *First) / 4) : SIZE_MAX;
  return Index < P.Body.size() ? &P.Body[Index] : nullptr;
}

static Recorder::Visitor without(Opcode Code) {
  return [=](Packet P) {
    if (P.Opcode == Code)
      erase(P);
  };
}

static Recorder::Visitor without(Register Unset) {
  return [=](Packet P) {
    if (findValue(P, Unset))
      erase(P);
  };
}

static Recorder::Visitor with(uint32_t Register, uint32_t Value) {
  return [=](Packet P) {
    if (uint32_t *Old = findValue(P, Register))
      *Old = Value;
  };
}

static void unchanged(Packet) {}

TEST(StateRules, EachChipAcceptsTheDriversStream) {
  for (const isa::Chip &C : llvm::clover::allChips())
    EXPECT_EQ(run(C.Name, unchanged), "") << C.Name;
}

TEST(StateRules, NothingIsLeftToAnotherClient) {
  for (const char *Chip : {"cypress", "cayman"})
    for (Register Unset :
         {CB_COLOR_CONTROL, CB_BLEND0_CONTROL, CB_SHADER_MASK, CB_IMMED0_BASE,
          DB_RENDER_CONTROL, PA_SU_SC_MODE_CNTL, PA_SU_POINT_SIZE,
          VGT_MAX_VTX_INDX, VGT_STRMOUT_CONFIG, VGT_COMPUTE_START_X,
          SQ_LOOP_CONST_CS_0, SQ_VTX_BASE_VTX_LOC, SX_SURFACE_SYNC})
      EXPECT_EQ(run(Chip, without(Unset)), "state") << std::hex << Unset;
  EXPECT_EQ(run("cayman", without(SPI_WAVE_MGMT_2)), "state");
}

TEST(StateRules, Values) {
  constexpr uint32_t ColourBlockOff = 0xCC0000, MesasLoopConstant = 0x1000FFF;
  EXPECT_EQ(run("cypress", with(CB_COLOR_CONTROL, ColourBlockOff)), "state");
  EXPECT_EQ(run("cypress", with(SQ_LOOP_CONST_CS_0, MesasLoopConstant)),
            "state");
  EXPECT_EQ(run("cypress", with(VGT_COMPUTE_START_X, 1)), "launch");
}

TEST(StateRules, OnlyAStreamThatOwnsItsStateIsHeldToIt) {
  EXPECT_EQ(run("cypress",
                [](Packet P) {
                  if (findValue(P, CB_COLOR_CONTROL) ||
                      (P.Opcode == NOP && P.Body[0] == OwnStateMarker))
                    erase(P);
                }),
            "");
}

TEST(StateRules, Order) {
  EXPECT_EQ(run("cypress", without(PFP_SYNC_ME)), "state");
  EXPECT_EQ(run("cypress", without(EVENT_WRITE)), "state");
  EXPECT_EQ(run("cayman", without(DEALLOC_STATE)), "state");
  EXPECT_EQ(run("cayman", without(CLEAR_STATE)), "state");
}

TEST(StateRules, AConstantBufferGetsItsSizeWithEachAddress) {
  unsigned Writes = 0;
  EXPECT_EQ(run("cypress",
                [&](Packet P) {
                  if (findValue(P, SQ_ALU_CONST_BUFFER_SIZE_LS_0) &&
                      ++Writes == 2)
                    erase(P);
                }),
            "state");
}

TEST(StateRules, OnlyIntegersBypassTheBlender) {
  auto Bypass = [](Packet P) {
    if (uint32_t *Info = findValue(P, rat::reg(1, rat::Info)))
      *Info |= rat::BlendBypass(1);
  };
  using enum pipe::Channel;
  for (pipe::Channel Number : {Unorm, Float, Sint}) {
    Shape Grid;
    Grid.Written = {pipe::Target::D2, {"RGBA", 2, Number}, {8, 8, 1}};
    EXPECT_EQ(run("cypress", unchanged, Grid), "");
    EXPECT_EQ(run("cypress", Bypass, Grid), Number == Sint ? "" : "state");
  }
}

TEST(StateRules, AGroupMayTakeAllRegisters) {
  constexpr uint32_t MesasLimits = 0x3DEF7BDE;
  Shape Grid;
  Grid.Items = 256;
  Grid.Gprs = 62;
  EXPECT_EQ(run("cypress", unchanged, Grid), "");
  EXPECT_EQ(
      run("cypress", with(SQ_DYN_GPR_RESOURCE_LIMIT_1, MesasLimits), Grid),
      "group-size");
}

TEST(StateRules, CaymanHasAllOfLdsUnlessItIsLimited) {
  constexpr uint32_t MesasLimit = 0xFF00;
  Shape Grid;
  Grid.LdsBytes = 32640;
  EXPECT_EQ(run("cayman", with(SPI_LDS_MGMT, MesasLimit), Grid), "");
  Grid.LdsBytes = 32768;
  EXPECT_EQ(run("cayman", with(SPI_LDS_MGMT, MesasLimit), Grid), "lds-size");
  EXPECT_EQ(run("cayman", unchanged, Grid), "");
}

TEST(StateRules, CaymanLimitsItsWavefrontsToWhatTheRingHolds) {
  Shape Grid;
  Grid.ScratchBytes = 32768;
  EXPECT_EQ(run("cayman", unchanged, Grid), "");
  EXPECT_EQ(run("cayman", with(SPI_WAVE_MGMT_2, 0), Grid), "scratch-size");
}
