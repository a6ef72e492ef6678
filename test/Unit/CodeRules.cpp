// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Breaks the static rules in ways that assembly cannot spell, beside code that
/// keeps them. test/Card has the others.

#include "AMDGPUClover/ISA/Validator.h"
#include "Rules.h"
#include "simulator/translator/Decode.h"
#include "gtest/gtest.h"

using namespace r600;
using namespace r600::test;
using enum AluOp;

static std::string check(const Code &Program, const char *Name = "cypress",
                         isa::Declared Limits = {8, 2}) {
  const isa::Chip &C = *llvm::clover::findChip(Name);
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
}

TEST(CodeRules, GprCount) {
  EXPECT_EQ(check(Code(), "cypress", {124, 0}), "");
  EXPECT_EQ(check(Code(), "cypress", {125, 0}), "gpr-count");
}

TEST(CodeRules, Slot) {
  Words Both = bundle(op(ADD, gpr(1), {}) + op(ADD, gpr(2), {}));
  EXPECT_EQ(check(Both), "");
  EXPECT_EQ(check(Both, "cayman"), "slot");
}

TEST(CodeRules, Literal) {
  EXPECT_EQ(check(bundle(op(MOV, gpr(1), {Literal}), {5, 0})), "");
  EXPECT_EQ(check(bundle(op(MOV, gpr(1), {gpr(Literal, 2)}), {5, 0})),
            "literal");
  // A source that the instruction does not use counts too.
  EXPECT_EQ(check(bundle(op(MOV, gpr(1), {0, Literal}))), "literal");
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

TEST(CodeRules, ConstantWindow) {
  EXPECT_EQ(check(bundle(op(MOV, gpr(1), {constant(15)}))), "");
  EXPECT_EQ(check(bundle(op(MOV, gpr(1), {constant(16)}))), "constant-window");
}

TEST(CodeRules, FetchSize) {
  Words Fetch = load(1, 0);
  Fetch[0] |= fetch::MegaFetchCount(3);
  EXPECT_EQ(check(Code().read(Fetch)), "");
  Fetch[0] += fetch::MegaFetchCount(1);
  EXPECT_EQ(check(Code().read(Fetch)), "fetch-size");
}
