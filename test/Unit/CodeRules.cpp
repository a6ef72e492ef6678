// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Breaks each rule that reading the code can check, beside code that keeps it.

#include "AMDGPUClover/ISA/Validator.h"
#include "Rules.h"
#include "isa/Decode.h"
#include "gtest/gtest.h"

using namespace r600;
using namespace r600::test;
using enum AluOp;

static std::string check(const Code &Program, const char *Name = "cypress",
                         isa::Declared Limits = {8, 2}) {
  const isa::Chip &C = *isa::findChip(Name);
  return brokenRule([&] {
    auto Faults = isa::validate(isa::decode(Program.finish(C), C), C, Limits);
    if (!Faults.empty())
      throw Fault(Faults.front());
  });
}

static std::string check(const Words &Bundles, const char *Chip = "cypress") {
  return check(Code().compute(Bundles), Chip);
}

static Words repeat(const Words &Part, unsigned Count) {
  return Count == 0 ? Words() : repeat(Part, Count - 1) + Part;
}

static const Words Move = bundle(op(MOV, gpr(1), {gpr(0)}));

TEST(CodeRules, Encoding) {
  EXPECT_EQ(check(Move), "");
  EXPECT_EQ(check(bundle(op(AluOp(0xFE), gpr(1), {}))), "encoding");
  EXPECT_EQ(check(bundle(op(MOV, gpr(1), {200}))), "encoding");
  EXPECT_EQ(check(Code().control(CfOp(0x3F))), "encoding");
  EXPECT_EQ(check(Code().read(load(1, 0), CfOp::VC)), "");
  EXPECT_EQ(check(Code().read(load(1, 0), CfOp::VC), "caicos"), "encoding");
}

TEST(CodeRules, GprCount) {
  EXPECT_EQ(check(bundle(op(MOV, gpr(7), {gpr(7)}))), "");
  EXPECT_EQ(check(bundle(op(MOV, gpr(8), {gpr(7)}))), "gpr-count");
  EXPECT_EQ(check(bundle(op(MOV, gpr(7), {gpr(8)}))), "gpr-count");
  EXPECT_EQ(check(bundle(op(MOV, gpr(123), {gpr(7)}))), "");
  EXPECT_EQ(check(bundle(op(MOV, gpr(7), {gpr(123)}))), "gpr-count");
  EXPECT_EQ(check(Code().read(load(8, 0))), "gpr-count");
  EXPECT_EQ(check(Code().store(0, 8)), "gpr-count");
  EXPECT_EQ(check(Code(), "cypress", {125, 0}), "gpr-count");
}

TEST(CodeRules, Slot) {
  auto In = [](AluOp Op, unsigned Chan) { return op(Op, gpr(1, Chan), {}); };
  EXPECT_EQ(check(bundle(In(ADD, 0) + op(ADD, gpr(2), {}))), "");
  EXPECT_EQ(check(bundle(In(ADD, 0) + op(ADD, gpr(2), {})), "cayman"), "slot");
  EXPECT_EQ(check(bundle(In(ADD, 0) + op(FMA, gpr(2), {}))), "slot");
  EXPECT_EQ(check(bundle(In(ADD, 0) + In(ADD, 0))), "");
  EXPECT_EQ(check(bundle(In(SIN, 0) + In(COS, 1))), "slot");
  EXPECT_EQ(check(bundle(In(SIN, 0) + In(SIN, 1) + In(SIN, 2)), "cayman"), "");
  EXPECT_EQ(check(bundle(In(SIN, 0)), "cayman"), "slot");
  EXPECT_EQ(check(bundle(In(FMA, 0))), "");
  EXPECT_EQ(check(bundle(In(FMA, 0)), "barts"), "slot");
}

TEST(CodeRules, Literal) {
  EXPECT_EQ(check(bundle(op(MOV, gpr(1), {Literal}), {5, 0})), "");
  EXPECT_EQ(check(bundle(op(MOV, gpr(1), {gpr(Literal, 2)}), {5, 0})),
            "literal");
}

TEST(CodeRules, ClauseSize) {
  EXPECT_EQ(check(Code().read(repeat(load(1, 0), 16))), "");
  EXPECT_EQ(check(Code().read(repeat(load(1, 0), 17))), "clause-size");
  EXPECT_EQ(check(Code().compute(repeat(Move, 128)).compute(Move)), "");
  EXPECT_EQ(check(Code().compute(repeat(Move, 129)).compute(Move)),
            "clause-size");
}

TEST(CodeRules, Modifier) {
  EXPECT_EQ(check(bundle(op(ADD, gpr(1), {alu::Neg(1)}))), "");
  EXPECT_EQ(check(bundle(op(ADD_INT, gpr(1), {alu::Neg(1)}))), "modifier");
}

TEST(CodeRules, ClauseState) {
  for (const auto &[Writer, Source] :
       {std::pair(Move, PreviousX),
        {set(gpr(125), 1), gpr(125)},
        {bundle(op(MOVA_INT, 0, {Zero}, 0)), gpr(2) | alu::Rel(1)}}) {
    Words Reader = bundle(op(MOV, gpr(1), {Source}));
    EXPECT_EQ(check(Writer + Reader), "");
    EXPECT_EQ(check(Code().compute(Writer).compute(Reader)), "clause-state");
  }
  EXPECT_EQ(check(Code().read(load(1, 0)).read(load(2, 1))), "");
  EXPECT_EQ(check(Code().read(load(1, 0) + load(2, 1))), "clause-state");
}

TEST(CodeRules, ConstantWindow) {
  EXPECT_EQ(check(bundle(op(MOV, gpr(1), {constant(15)}))), "");
  EXPECT_EQ(check(bundle(op(MOV, gpr(1), {constant(16)}))), "constant-window");
}

TEST(CodeRules, LdsQueue) {
  Words Read = bundle(op(LDS_READ_RET, 0, {Zero}));
  Words Pop = bundle(op(MOV, gpr(1), {QueuePop}));
  EXPECT_EQ(check(Read + Pop), "");
  EXPECT_EQ(check(Read), "lds-queue");
  EXPECT_EQ(check(Read + Pop + Pop), "lds-queue");
}

static uint32_t swizzled(unsigned N) {
  return alu::Write1(1) | alu::BankSwizzle1(N);
}

TEST(CodeRules, ReadPort) {
  auto With = [](unsigned N) {
    return bundle(op(MOV, gpr(1, 0), {gpr(2)}) +
                  op(MOV, gpr(1, 1), {gpr(3)}, swizzled(N)));
  };
  EXPECT_EQ(check(With(2)), "");
  EXPECT_EQ(check(With(0)), "read-port");
}

TEST(CodeRules, BankSwizzle) {
  auto With = [](unsigned N) {
    return bundle(op(MULLO_INT, gpr(1), {One, gpr(2)}, swizzled(N)));
  };
  EXPECT_EQ(check(With(0)), "");
  EXPECT_EQ(check(With(4)), "bank-swizzle");
  EXPECT_EQ(check(bundle(op(MOV, gpr(1), {Zero}) +
                         op(MULADD, gpr(2), {One, gpr(0), gpr(3)}))),
            "bank-swizzle");
}

TEST(CodeRules, ConstantPort) {
  auto With = [](uint32_t Third) {
    return bundle(op(MULADD, gpr(1), {constant(0), constant(1), Third}));
  };
  EXPECT_EQ(check(With(constant(1, 1))), "");
  EXPECT_EQ(check(With(constant(1, 2))), "constant-port");
}

static Code nest(unsigned Depth, bool PushesInClause = false) {
  Code Program;
  for (unsigned N = 1; N <= Depth; ++N) {
    if (N == Depth && PushesInClause)
      Program.compute(Move, CfOp::ALU_PUSH_BEFORE);
    else
      Program.control(CfOp::PUSH, N);
  }
  return Program.control(CfOp::POP, Depth + 1, Depth);
}

TEST(CodeRules, StackSize) {
  EXPECT_EQ(check(nest(3), "cypress", {8, 1}), "");
  EXPECT_EQ(check(nest(4), "cypress", {8, 1}), "stack-size");
  EXPECT_EQ(check(nest(2), "cayman", {8, 1}), "");
  EXPECT_EQ(check(nest(3), "cayman", {8, 1}), "stack-size");
}

TEST(CodeRules, PushErratum) {
  EXPECT_EQ(check(nest(3, true), "cypress"), "");
  EXPECT_EQ(check(nest(2, true), "barts"), "");
  EXPECT_EQ(check(nest(3, false), "barts"), "");
  EXPECT_EQ(check(nest(3, true), "barts"), "push-erratum");
}

TEST(CodeRules, ControlFlow) {
  auto Loop = [](unsigned Back) {
    return Code()
        .control(CfOp::LOOP_START_DX10, 3)
        .control(CfOp::LOOP_BREAK, 2)
        .control(CfOp::LOOP_END, Back);
  };
  EXPECT_EQ(check(Loop(1)), "");
  EXPECT_EQ(check(Loop(0)), "control-flow");
  EXPECT_EQ(check(Code().control(CfOp::POP, 1, 1)), "control-flow");
  EXPECT_EQ(check(Code().control(CfOp::PUSH, 1)), "control-flow");
}
