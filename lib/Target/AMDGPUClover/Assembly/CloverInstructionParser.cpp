//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Reads what ISA/Disassembler.cpp prints.
//
//===----------------------------------------------------------------------===//

#include "CloverInstructionParser.h"
#include "AMDGPUClover/ISA/Disassembler.h"
#include "AMDGPUClover/ISA/Encoding.h"
#include "AMDGPUClover/ISA/Formats.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCSymbol.h"
#include "llvm/MC/MCValue.h"

using namespace llvm;
using namespace llvm::clover;
using namespace r600::isa;
using namespace r600::isa::encoding;
using r600::Field;

namespace {

template <typename Op> struct Mnemonic {
  StringLiteral Name;
  Op Code;
};

constexpr Mnemonic<CfOp> CfMnemonics[] = {
#define CF(Name, ...) {#Name, CfOp::Name},
#include "AMDGPUClover/ISA/Opcodes.def"
};
constexpr Mnemonic<AluOp> AluMnemonics[] = {
#define ALU(Name, ...) {#Name, AluOp::Name},
#include "AMDGPUClover/ISA/Opcodes.def"
};
constexpr Mnemonic<FetchOp> FetchMnemonics[] = {
#define FETCH(Name, ...) {#Name, FetchOp::Name},
#include "AMDGPUClover/ISA/Opcodes.def"
};
constexpr Mnemonic<RatOp> RatMnemonics[] = {
#define RAT(Name, ...) {#Name, RatOp::Name},
#include "AMDGPUClover/ISA/Opcodes.def"
};
constexpr Mnemonic<uint32_t> NamedSources[] = {
    {"PS", source::PreviousTrans},   {"OQA", source::QueueFront},
    {"OQB", source::QueueFront + 1}, {"OQAP", source::QueuePop},
    {"OQBP", source::QueuePop + 1},  {"HW_WAVE_ID", source::WaveId},
    {"SE_ID", source::EngineId}};

struct Register {
  unsigned Number = 0;
  bool IsRelative = false;
  /// Three bits for each letter after the dot.
  uint32_t Selectors = 0;
};

class InstructionParser {
public:
  InstructionParser(Statement &S, const Chip &C, ParsedInst &I)
      : S(S), C(C), I(I) {}

  void parse(const AsmToken &First);

private:
  void set(unsigned Word, Field F, uint32_t Value) {
    I.Words[Word] = (I.Words[Word] & ~F(F.max())) | F(Value);
  }
  void parseField(unsigned Word, Field F, uint32_t Bias = 0) {
    set(Word, F, S.value().number(Bias, F.max() + Bias, "a number") - Bias);
  }
  void comma() { S.expect(AsmToken::Comma, "',' and another operand"); }

  uint32_t parseSelectors(SMLoc Loc, StringRef Text, size_t Count);
  Register parseRegister(SMLoc Loc, StringRef Name, size_t Letters,
                         bool MayBeRelative = false);
  Register parseRegister(size_t Letters) {
    SMLoc Loc = S.loc();
    return parseRegister(Loc, S.identifier(), Letters);
  }
  unsigned parseNumbered(SMLoc Loc, StringRef Name, StringRef Prefix,
                         unsigned Most);

  Literal parseLiteral();
  uint32_t parseSourceValue(unsigned Position);
  void parseSource(unsigned Position, const AluInfo &Info, bool IsOp2);
  void parseResult(AluOp Op, const AluInfo &Info, bool IsOp2);
  bool parseALUModifier(StringRef Name, AluOp Op, bool IsOp2);
  void parseALU(SMLoc SlotLoc, StringRef Slot);

  std::optional<Register> parseScratchElement(unsigned Word, Field Base);
  void parseBufferFetch();
  void parseScratchRead();
  void parseTextureFetch();
  void parseFetch(FetchOp Op);

  void parseWindows();
  void parseExport();
  void parseControl(CfOp Op);

  Statement &S;
  const Chip &C;
  ParsedInst &I;
};

} // namespace

template <typename Op, size_t Size>
static std::optional<Op> lookUp(const Mnemonic<Op> (&Table)[Size],
                                StringRef Name) {
  for (const Mnemonic<Op> &Entry : Table)
    if (Entry.Name.equals_insensitive(Name))
      return Entry.Code;
  return std::nullopt;
}

template <typename... Tables>
static std::string describeUnknown(StringRef Name, const Tables &...Known) {
  if (Name.empty())
    return "expected an instruction";
  StringRef Nearest;
  unsigned Least = 3;
  auto Search = [&](const auto &Table) {
    for (const auto &Entry : Table)
      if (unsigned Distance =
              Entry.Name.edit_distance_insensitive(Name, true, Least);
          Distance < Least)
        std::tie(Nearest, Least) = std::pair(Entry.Name, Distance);
  };
  (Search(Known), ...);
  return ("unknown instruction '" + Name + "'" +
          (Nearest.empty() ? "" : "; did you mean '" + Nearest + "'?"))
      .str();
}

/// \p Text is a dot and letters. A lone letter must be a channel.
uint32_t InstructionParser::parseSelectors(SMLoc Loc, StringRef Text,
                                           size_t Count) {
  bool IsValid = Count == 0 ? Text.empty()
                            : Text.consume_front(".") && Text.size() == Count;
  uint32_t Selectors = 0;
  for (auto [N, Letter] : enumerate(Text.take_front(Count))) {
    size_t Selector = SelectorNames.find(toLower(Letter));
    IsValid &= Selector < (Count == 1 ? 4 : 8) && Letter != '?';
    Selectors |= (Selector & 7) << (3 * N);
  }
  if (!IsValid)
    S.fail(Loc, Count == 0   ? "expected a register without a channel"
                : Count == 1 ? "expected one channel: .x, .y, .z or .w"
                             : "expected a dot and four of x, y, z, w, 0, 1 "
                               "and _");
  return IsValid ? Selectors : 0;
}

unsigned InstructionParser::parseNumbered(SMLoc Loc, StringRef Name,
                                          StringRef Prefix, unsigned Most) {
  unsigned Number = 0;
  if (Name.consume_front_insensitive(Prefix) &&
      !Name.getAsInteger(10, Number) && Number <= Most)
    return Number;
  S.fail(Loc, "expected one of " + Prefix + "0 to " + Prefix + Twine(Most));
  return 0;
}

Register InstructionParser::parseRegister(SMLoc Loc, StringRef Name,
                                          size_t Letters, bool MayBeRelative) {
  Register R;
  StringRef Suffix = Name.substr(Name.find('.'));
  R.IsRelative = MayBeRelative && Name.equals_insensitive("R") &&
                 S.accept(AsmToken::LBrac);
  if (R.IsRelative) {
    R.Number = S.number(0, NumGprNames - 1, "a register's number");
    if (!S.accept(AsmToken::Plus) || !S.identifier().equals_insensitive("AR") ||
        !S.accept(AsmToken::RBrac))
      S.fail(Loc, "expected R[NUMBER+AR]");
    Suffix = S.identifier();
  } else {
    R.Number =
        parseNumbered(Loc, Name.drop_back(Suffix.size()), "R", NumGprNames - 1);
  }
  R.Selectors = parseSelectors(Loc, Suffix, Letters);
  return R;
}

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

/// Returns the register that holds the index, if there is one.
std::optional<Register> InstructionParser::parseScratchElement(unsigned Word,
                                                               Field Base) {
  if (SMLoc Loc = S.loc(); !S.identifier().equals_insensitive("SCRATCH") ||
                           !S.accept(AsmToken::LBrac))
    S.fail(Loc, "expected SCRATCH[ELEMENT] or SCRATCH[ELEMENT+REGISTER]");
  set(Word, Base, S.number(0, Base.max(), "an element"));
  std::optional<Register> Index;
  if (S.accept(AsmToken::Plus))
    Index = parseRegister(1);
  S.expect(AsmToken::RBrac, "']'");
  return Index;
}

void InstructionParser::parseBufferFetch() {
  using namespace fetch;
  Register Address = parseRegister(1);
  constexpr uint32_t NoIndexOffset = 2;
  I.Words[0] |= FetchType(NoIndexOffset) | SrcGpr(Address.Number) |
                SrcSelX(Address.Selectors);
  if (S.accept(AsmToken::Plus))
    set(2, Offset2, S.number(0, Offset2.max(), "an offset"));
  const r600::isa::Layout *Format = nullptr;
  auto Number = DataFormat::Integer;
  bool HasResource = false, HasFormat = false;
  S.modifiers([&](StringRef Name) {
    if (Name == "RESOURCE") {
      HasResource = true;
      parseField(0, Resource);
    } else if (Name == "FORMAT") {
      HasFormat = true;
      SMLoc Loc = S.value().loc();
      StringRef Word = S.word();
      for (const r600::isa::Layout &L : Layouts)
        if (Word.equals_insensitive(L.Name))
          Format = &L;
      if (!Format && Word != "resource")
        S.fail(Loc, "expected a format such as 32 or 8_8_8_8, or resource");
    } else if (Name == "NORMALIZED" || Name == "SCALED") {
      Number = Name == "SCALED" ? DataFormat::Scaled : DataFormat::Normalized;
    } else if (Name == "SIGNED" || Name == "REREAD") {
      set(1, Name == "SIGNED" ? Signed1 : SrfMode1, 1);
    } else {
      return false;
    }
    return true;
  });
  if (!HasResource || !HasFormat)
    S.fail(I.Loc, "VFETCH needs a RESOURCE and a FORMAT");
  I.Words[1] |= Format ? DataFormat1(Format->Code) | NumFormat1(Number)
                       : UseConstFields1(1);
  if (!C.has(Chip::Cayman)) {
    set(0, MegaFetchCount, Format ? Format->bytes() : 16);
    set(2, MegaFetch2, 1);
  }
}

void InstructionParser::parseScratchRead() {
  using namespace fetch;
  I.Words[0] |= ElemSize(3) | Uncached(1);
  I.Words[1] |= DataFormat1(findLayout(4, 4, false)->Code) |
                NumFormat1(DataFormat::Integer);
  if (std::optional<Register> Index = parseScratchElement(2, ArrayBase2))
    I.Words[0] |=
        Indexed(1) | SrcGpr(Index->Number) | SrcSelX(Index->Selectors);
  S.modifiers([&](StringRef Name) {
    if (Name == "DWORDS")
      parseField(0, ElemSize, 1);
    else if (Name == "LAST")
      parseField(2, ArraySize2);
    else
      return false;
    return true;
  });
}

void InstructionParser::parseTextureFetch() {
  using namespace fetch;
  Register Coordinates = parseRegister(4);
  set(0, SrcGpr, Coordinates.Number);
  set(2, SrcSel2, Coordinates.Selectors);
  S.modifiers([&](StringRef Name) {
    if (Name == "RESOURCE") {
      parseField(0, Resource);
    } else if (Name == "SAMPLER") {
      parseField(2, Sampler2);
    } else if (Name == "NORMALIZED") {
      static constexpr StringLiteral Axes[] = {"x",  "y",  "xy", "z",
                                               "xz", "yz", "xyz"};
      set(1, CoordTypes1, S.value().choice(Axes, "the coordinates") + 1);
    } else if (Name == "DX" || Name == "DY" || Name == "DZ") {
      set(2, {(Name[1] - 'X') * 5U, 5},
          S.value().number(-16, 15, "a number of half texels"));
    } else {
      return false;
    }
    return true;
  });
}

void InstructionParser::parseFetch(FetchOp Op) {
  I.Kind = ParsedInst::Fetch;
  Register Result = parseRegister(4);
  I.Words = {fetch::Inst(uint32_t(Op)),
             fetch::DstGpr1(Result.Number) | fetch::DstSel1(Result.Selectors)};
  comma();
  if (Op == FetchOp::VFETCH)
    parseBufferFetch();
  else if (Op == FetchOp::READ_SCRATCH)
    parseScratchRead();
  else
    parseTextureFetch();
}

void InstructionParser::parseWindows() {
  I.Windows.emplace();
  for (ConstantWindow &W : MutableArrayRef(*I.Windows).take_front(2)) {
    SMLoc Loc = S.loc();
    if (StringRef Name = S.identifier(); Name != "_") {
      W.Buffer = parseNumbered(Loc, Name, "CB", cf_alu::BankA.max());
      S.expect(AsmToken::LBrac, "'['");
      W.First = S.number(0, cf_alu::LineA1.max() * 16, "an element");
      int64_t Size =
          S.value().number(0, UINT16_MAX, "an element") + 1 - W.First;
      S.expect(AsmToken::RBrac, "']'");
      if (W.First % 16 != 0 || (Size != 16 && Size != 32))
        S.fail(Loc, "a window is one or two whole lines of 16 elements");
      W.Size = Size;
    }
    if (&W != I.Windows->data() || !S.accept(AsmToken::Comma))
      break;
  }
}

void InstructionParser::parseExport() {
  using namespace cf_export;
  SMLoc Loc = S.loc();
  if (I.Flow->Kind == CfInfo::Rat) {
    StringRef Name = S.identifier();
    std::optional<RatOp> Op = lookUp(RatMnemonics, Name);
    if (!Op)
      return S.fail(Loc, describeUnknown(Name, RatMnemonics));
    if (Op == RatOp::STORE_DWORD && !C.has(Chip::Cayman))
      return S.fail(Loc, Twine(C.Name) + " has no STORE_DWORD");
    Loc = S.loc();
    unsigned Rat = parseNumbered(Loc, S.identifier(), "RAT", NumRats - 1);
    S.expect(AsmToken::LBrac, "'['");
    I.Words[0] = RatId(Rat) | RatInst(uint32_t(*Op)) | Indexed(1) |
                 IndexGpr(parseRegister(0).Number);
    S.expect(AsmToken::RBrac, "']'");
  } else {
    I.Words[0] = ElemSize(3);
    if (std::optional<Register> Index = parseScratchElement(0, ArrayBase)) {
      I.Words[0] |= Indexed(1) | IndexGpr(Index->Number);
      if (Index->Selectors != 0)
        S.fail(Loc, "a write takes its index from channel x");
    }
    while (S.is(AsmToken::Identifier)) {
      Loc = S.loc();
      std::string Name = S.identifier().upper();
      if (Name == "DWORDS")
        parseField(0, ElemSize, 1);
      else if (Name == "LAST")
        parseField(1, ArraySize1);
      else
        S.fail(Loc, "expected DWORDS, LAST or ','");
    }
  }

  comma();
  Loc = S.loc();
  Register Data = parseRegister(4);
  set(0, DataGpr, Data.Number);
  for (unsigned Channel = 0; Channel != 4; ++Channel) {
    unsigned Selector = Data.Selectors >> (3 * Channel) & 7;
    if (Selector != Channel && Selector != SelectNothing)
      S.fail(Loc, "a write takes each channel in its own place, or not at all");
    I.Words[1] |= CompMask1((Selector == Channel) << Channel);
  }
}

void InstructionParser::parseControl(CfOp Op) {
  I.FlowOp = Op;
  I.Flow = describe(Op);
  I.EndsProgram = Op == CfOp::END;
  bool IsCayman = C.has(Chip::Cayman);
  if (I.Flow->Chips == (IsCayman ? CfInfo::Evergreen : CfInfo::Cayman))
    return S.fail(I.Loc, Twine(C.Name) + " has no " + I.Flow->Name +
                             (I.EndsProgram ? "; write 'NOP END'" : ""));
  I.Words[1] = cf::Barrier1(1);
  if (I.Flow->Kind == CfInfo::Alu || Op == CfOp::ALU_EXTENDED) {
    set(1, cf_alu::Inst1, uint32_t(Op));
    if (S.hasMore())
      parseWindows();
    return;
  }

  set(1, cf::Inst1, uint32_t(Op));
  bool IsBranch = I.Flow->Kind == CfInfo::Branch;
  bool IsExport =
      I.Flow->Kind == CfInfo::Rat || I.Flow->Kind == CfInfo::Scratch;
  if (IsBranch)
    I.Target = S.expression();
  if (IsExport)
    parseExport();
  S.modifiers([&](StringRef Name) {
    if (Name == "POP" && IsBranch) {
      parseField(1, cf::PopCount1);
    } else if (Name == "ACK" && IsExport) {
      set(0, cf_export::Ack, 1);
      set(1, cf_export::Mark1, 1);
    } else if (Name == "END" && !IsBranch) {
      if (IsCayman)
        S.fail(I.Loc,
               Twine("on ") + C.Name + ", END is an instruction of its own");
      set(1, cf::EndOfProgram1, 1);
      I.EndsProgram = true;
    } else {
      return false;
    }
    return true;
  });
}

void InstructionParser::parse(const AsmToken &First) {
  I.Loc = First.getLoc();
  StringRef Name = First.getString();
  I.JoinsBundle = First.is(AsmToken::Pipe);
  if (SMLoc Loc = S.loc(); I.JoinsBundle)
    parseALU(Loc, S.identifier());
  else if (S.is(AsmToken::Colon))
    parseALU(I.Loc, Name);
  else if (std::optional<CfOp> Op = lookUp(CfMnemonics, Name))
    parseControl(*Op);
  else if (std::optional<FetchOp> Op = lookUp(FetchMnemonics, Name))
    parseFetch(*Op);
  else if (lookUp(AluMnemonics, Name))
    S.fail(I.Loc, "an ALU instruction needs a slot, as in 'x: " + Name + "'");
  else
    S.fail(I.Loc, describeUnknown(Name, CfMnemonics, FetchMnemonics));
}

ParsedInst clover::parseInstruction(const AsmToken &First, Statement &S,
                                    const Chip &Chip) {
  ParsedInst I;
  InstructionParser(S, Chip, I).parse(First);
  return I;
}
