//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Reads an ALU instruction.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/ISA/Disassembler.h"
#include "AMDGPUClover/ISA/Encoding.h"
#include "CloverInstructionParser.h"
#include "CloverMnemonics.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/MC/MCValue.h"

using namespace llvm;
using namespace llvm::clover;
using namespace r600::isa;
using namespace r600::isa::encoding;

constexpr Mnemonic<uint32_t> NamedSources[] = {
    {"PS", source::PreviousTrans},   {"OQA", source::QueueFront},
    {"OQB", source::QueueFront + 1}, {"OQAP", source::QueuePop},
    {"OQBP", source::QueuePop + 1},  {"HW_WAVE_ID", source::WaveId},
    {"SE_ID", source::EngineId}};

static bool isNumber(const AsmToken &Token) {
  return Token.is(AsmToken::Integer) || Token.is(AsmToken::Real);
}

Literal InstructionParser::parseLiteral() {
  SMLoc Loc = S.loc();
  if (S.is(AsmToken::LParen) &&
      S.parser().getLexer().peekTok().is(AsmToken::Real)) {
    S.accept(AsmToken::LParen);
    Literal Inner = parseLiteral();
    S.expect(AsmToken::RParen, "')': there is no arithmetic on floats");
    return Inner;
  }
  bool IsNegative = S.accept(AsmToken::Minus);
  if (StringRef Text = S.parser().getTok().getString();
      S.accept(AsmToken::Real)) {
    APFloat Value(APFloat::IEEEsingle());
    if (errorToBool(
            Value.convertFromString(Text, RoundingMode::NearestTiesToEven)
                .takeError()) ||
        Value.isInfinity())
      S.fail(Loc, "the number is no float");
    return {nullptr,
            uint32_t(
                (IsNegative ? -Value : Value).bitcastToAPInt().getZExtValue())};
  }
  const MCExpr *Expr = S.expression();
  if (IsNegative)
    Expr = MCUnaryExpr::createMinus(Expr, S.parser().getContext());
  MCValue Value;
  if (!Expr->evaluateAsRelocatable(Value, nullptr) || Value.getSubSym() ||
      Value.getSpecifier())
    S.fail(Loc, "expected a number, or a symbol plus a number");
  else if (!isInt<32>(Value.getConstant()) && !isUInt<32>(Value.getConstant()))
    S.fail(Loc, "the number does not fit 32 bits");
  return {Value.getAddSym(), uint32_t(Value.getConstant())};
}

uint32_t InstructionParser::parseSourceValue(unsigned Position) {
  OpenSource Open{S.loc(), Position, {}, {}};
  const AsmToken &Next = S.parser().getTok();
  const MCSymbol *Named =
      S.parser().getContext().lookupSymbol(Next.getString());
  if (!S.is(AsmToken::Identifier) || (Named && Named->isVariable())) {
    Open.Number = parseLiteral();
    const uint32_t *Inline = find(source::Numbers, Open.Number->Value);
    if (!Open.Number->Symbol && Inline != std::end(source::Numbers))
      return source::FirstNumber + (Inline - source::Numbers);
    I.Sources.push_back(Open);
    return source::Literal;
  }

  StringRef Name = S.identifier();
  StringRef Suffix = Name.substr(Name.find('.'));
  std::string Stem = Name.drop_back(Suffix.size()).upper();
  if (std::optional<uint32_t> Sel = lookUp(NamedSources, Name))
    return *Sel;
  if (Stem == "PV")
    return source::PreviousVector |
           alu::Chan(parseSelectors(Open.Loc, Suffix, 1));
  if (Stem == "L") {
    Open.LiteralChannel = parseSelectors(Open.Loc, Suffix, 1);
    S.expect(AsmToken::LParen, "'('");
    Open.Number = parseLiteral();
    S.expect(AsmToken::RParen, "')'");
    I.Sources.push_back(Open);
    return source::Literal;
  }
  if (StringRef(Stem).starts_with("CB") && S.accept(AsmToken::LBrac)) {
    Open.Buffer = parseNumbered(Open.Loc, Name, "CB", cf_alu::BankA.max());
    Open.Element = S.number(0, 4095, "an element");
    S.expect(AsmToken::RBrac, "']'");
    I.Sources.push_back(Open);
    return alu::Chan(parseSelectors(Open.Loc, S.identifier(), 1));
  }
  if (StringRef(Stem).rtrim("0123456789") != "R")
    S.fail(Open.Loc, "unknown source '" + Name +
                         "'; the address of a symbol goes in parentheses");
  Register R = parseRegister(Open.Loc, Name, 1, /*MayBeRelative=*/true);
  return R.Number | alu::Rel(R.IsRelative) | alu::Chan(R.Selectors);
}

void ParsedInst::addSourceBits(unsigned Position, uint32_t Bits) {
  Words[Position / 2] |=
      std::array{alu::SrcA, alu::SrcB, alu::SrcC1}[Position](Bits);
}

void InstructionParser::parseSource(unsigned Position, const AluInfo &Info,
                                    bool IsOp2) {
  SMLoc Loc = S.loc();
  bool Negate = S.is(AsmToken::Minus) &&
                !isNumber(S.parser().getLexer().peekTok()) &&
                S.accept(AsmToken::Minus);
  bool Absolute = S.accept(AsmToken::Pipe);
  I.addSourceBits(Position, parseSourceValue(Position) | alu::Neg(Negate));
  if (Absolute)
    S.expect(AsmToken::Pipe, "'|'");
  if ((Negate || Absolute) && !Info.has(AluInfo::Float))
    S.fail(Loc, Twine(Info.Name) + " has a float modifier on an integer");
  else if (Absolute && !IsOp2)
    S.fail(Loc, "an instruction of three sources takes no absolute values");
  else if (Absolute)
    set(1, Position == 0 ? alu::AbsA1 : alu::AbsB1, 1);
}

void InstructionParser::parseResult(AluOp Op, const AluInfo &Info, bool IsOp2) {
  SMLoc Loc = S.loc();
  StringRef Name = S.identifier();
  unsigned Channel = I.Slot % TransSlot;
  if (Info.has(AluInfo::Lds)) {
    StringRef Wanted = Info.has(AluInfo::Queues) ? "OQA" : "_";
    if (!Name.equals_insensitive(Wanted))
      S.fail(Loc, Twine("the result of ") + Info.Name + " is " + Wanted);
  } else if (Name.consume_front("_")) {
    if (!IsOp2)
      S.fail(Loc, "an instruction of three sources always writes a register");
    I.HasChannel = !Name.empty();
    if (I.HasChannel)
      Channel = parseSelectors(Loc, Name, 1);
    // Cayman takes MOVA_INT's register for the number of an index register.
    bool HasResult = Op != AluOp::MOVA_INT && Info.Sources != 0;
    set(1, alu::DstGpr1, HasResult ? NumGprNames - 1 : 0);
  } else {
    Register R = parseRegister(Loc, Name, 1, /*MayBeRelative=*/true);
    I.HasChannel = true;
    Channel = R.Selectors;
    set(1, alu::DstGpr1, R.Number);
    set(1, alu::DstRel1, R.IsRelative);
    if (IsOp2)
      set(1, alu::Write1, 1);
  }
  if (I.Slot != TransSlot && Channel != I.Slot)
    S.fail(Loc, "slot " + Twine(SlotNames[I.Slot]) +
                    " writes only the channel of that name");
  set(1, alu::DstChan1, Channel);
}

bool InstructionParser::parseALUModifier(StringRef Name, AluOp Op, bool IsOp2) {
  const AluInfo &Info = *describe(Op);
  bool SetsPredicate = Info.has(AluInfo::Predicate);
  bool Scales =
      !SetsPredicate && !Info.has(AluInfo::Double) && !Info.has(AluInfo::Lds);
  const auto *Factor = find(OutputModifierNames, Name);
  if (Factor != std::end(OutputModifierNames) && Scales && IsOp2 &&
      !alu::OutputModifier1.get(I.Words[1])) {
    set(1, alu::OutputModifier1, Factor - OutputModifierNames);
  } else if (Name == "CLAMP" && Scales) {
    set(1, alu::Clamp1, 1);
  } else if (Name == "UPDATE_EXEC" && SetsPredicate) {
    set(1, alu::UpdateExecMask1, 1);
  } else if (Name == "UPDATE_PRED" && SetsPredicate) {
    set(1, alu::UpdatePred1, 1);
  } else if (Name == "IF_PRED") {
    set(0, alu::PredSel, uint32_t(Predication::IfTrue));
  } else if (Name == "IF_NOT_PRED") {
    set(0, alu::PredSel, uint32_t(Predication::IfFalse));
  } else if (Name == "BS") {
    parseField(1, alu::BankSwizzle1);
    I.HasBankSwizzle = true;
  } else if (Name == "OFFSET" && Op == AluOp::LDS_WRITE_REL) {
    uint32_t Offset = S.value().number(0, 63, "a number of dwords");
    for (auto [N, Bit] : enumerate(alu::LdsOffsetBits))
      set(Bit / 32, {Bit % 32U, 1}, Offset >> N);
  } else {
    return false;
  }
  return true;
}

void InstructionParser::parseALU(SMLoc SlotLoc, StringRef Slot) {
  I.Kind = ParsedInst::ALU;
  size_t Position = Slot.size() == 1 ? SlotNames.find(toLower(Slot[0])) : -1;
  if (Position >= NumSlots)
    return S.fail(SlotLoc, "expected a slot: x, y, z, w or t");
  if (Position == TransSlot && C.has(Chip::Cayman))
    return S.fail(SlotLoc, Twine(C.Name) + " has no slot t");
  I.Slot = Position;
  S.expect(AsmToken::Colon, "':'");
  SMLoc Loc = S.loc();
  StringRef Name = S.identifier();
  std::optional<AluOp> Op = lookUp(AluMnemonics, Name);
  if (!Op)
    return S.fail(Loc, describeUnknown(Name, AluMnemonics));

  const AluInfo &Info = *describe(*Op);
  auto Code = uint32_t(*Op);
  bool IsOp2 = Code < alu::FirstOp3Code;
  if (Info.has(AluInfo::Lds))
    I.Words[1] = alu::Op3Inst1(alu::LdsInst) | alu::LdsOp1(Code);
  else
    I.Words[1] = (IsOp2 ? alu::Op2Inst1 : alu::Op3Inst1)(Code);
  parseResult(*Op, Info, IsOp2);
  for (unsigned N = 0; N != Info.Sources; ++N) {
    comma();
    parseSource(N, Info, IsOp2);
  }
  S.modifiers(
      [&](StringRef Name) { return parseALUModifier(Name, *Op, IsOp2); });
}
