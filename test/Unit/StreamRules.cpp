// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Breaks the rules for command streams: Linux's, and the card's.

#include "Rules.h"
#include "simulator/card/Card.h"
#include "simulator/linux/Submission.h"
#include "gtest/gtest.h"

using namespace r600;
using namespace r600::pm4;
using namespace r600::test;

static Words packet(uint32_t Opcode, const Words &Body) {
  return Words{header::Type(3) | header::Count(Body.size() - 1) |
               header::Opcode(Opcode)} +
         Body;
}

static Words setContext(uint32_t Register, uint32_t Value) {
  return packet(SET_CONTEXT_REG, {(Register - 0x28000) / 4, Value});
}

static const Words Relocation = packet(NOP, {0});

namespace {

class StreamRules : public testing::Test {
protected:
  std::string submit(Words Stream) {
    return brokenRule([&] {
      card::checkAndRelocate(Stream, {&Buffer, 1}, Card.chip());
      Card.execute(Stream);
    });
  }

  card::Card Card{*llvm::clover::findChip("cypress"), {}};
  std::vector<uint8_t> Bytes = std::vector<uint8_t>(4096);
  card::Relocation Buffer{Card.memory().attach(Bytes), Bytes.size()};
};

} // namespace

TEST_F(StreamRules, Packet) {
  EXPECT_EQ(submit(packet(CONTEXT_CONTROL, {0, 0})), "");
  EXPECT_EQ(submit(packet(CONTEXT_CONTROL, {0})), "packet");
  EXPECT_EQ(submit({packet(CONTEXT_CONTROL, {0, 0})[0], 0}), "packet");
  EXPECT_EQ(submit(packet(0xEE, {0})), "packet");
  EXPECT_EQ(submit(setContext(0x29000, 0)), "packet");
}

TEST_F(StreamRules, Drawing) {
  constexpr uint32_t DrawIndexAuto = 0x2D;
  EXPECT_EQ(submit(packet(DrawIndexAuto, {3, 2})), "drawing");
}

TEST_F(StreamRules, ForbiddenRegister) {
  EXPECT_EQ(submit(packet(SET_CONFIG_REG, {(WAIT_UNTIL - 0x8000) / 4, 0})), "");
  constexpr uint32_t SoftReset = 0x8020;
  EXPECT_EQ(submit(packet(SET_CONFIG_REG, {(SoftReset - 0x8000) / 4, 0})),
            "submission");
  EXPECT_EQ(submit(packet(DEALLOC_STATE, {0})), "submission");
}

TEST_F(StreamRules, Relocations) {
  Words Start = setContext(SQ_PGM_START_LS, 0);
  EXPECT_EQ(submit(Start + Relocation), "");
  EXPECT_EQ(submit(Start), "submission");
  EXPECT_EQ(submit(Start + packet(NOP, {4})), "submission");
}

TEST_F(StreamRules, Sizes) {
  auto Copy = [](uint32_t To) {
    return packet(CP_DMA, {0, 0, To, 0, 8}) + Relocation + Relocation;
  };
  Bytes[7] = 42;
  EXPECT_EQ(submit(Copy(4088)), "");
  EXPECT_EQ(Bytes.back(), 42);
  EXPECT_EQ(submit(Copy(4092)), "submission");
  EXPECT_EQ(submit(Words(card::MaxStreamDwords + 8, header::Filler)),
            "submission");
}

TEST_F(StreamRules, DispatchNeedsItsState) {
  Words Dispatch = packet(DISPATCH_DIRECT, {1, 1, 1, 1});
  EXPECT_EQ(submit(Dispatch), "submission");
  EXPECT_EQ(submit(setContext(DB_DEPTH_CONTROL, 0) + Dispatch), "launch");
}
