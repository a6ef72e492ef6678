//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Reads what the printer writes. What is known of a value may stand at any one
/// of the places that name it.
//
//===----------------------------------------------------------------------===//

#include "CloverText.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

/// Reads line by line. After its first complaint, nothing else counts.
class Parser {
public:
  void parseLine(StringRef Text);

  std::vector<Kernel> Kernels;
  std::string Complaint;

private:
  Kernel &kernel() { return Kernels.back(); }
  void complain(const Twine &Message);
  bool take(StringRef Token);
  void expect(StringRef Token);
  StringRef peekWord();
  bool takeWord(StringRef Word) { return peekWord() == Word && take(Word); }
  uint32_t takeNumber(uint32_t Max = UINT32_MAX);
  template <size_t N>
  std::optional<unsigned> takeOneOf(const StringLiteral (&Words)[N]);
  template <typename T> void settle(std::optional<T> &Known, T Given);

  ValueID parseValue();
  Operand parseOperand();
  void parseResults(Inst &I);
  void parseFields(Inst &I);
  void parseMemory(Inst &I);
  void parseInst(Block &B);
  void parseName();
  void parseHeader();
  void parseLabel();

  StringRef Line;
  bool ClauseIsNext = false;
};

} // namespace

/// Tables are indexed by these numbers.
constexpr uint32_t MaxName = (1 << 24) - 1;

void Parser::complain(const Twine &Message) {
  if (Complaint.empty())
    Complaint = Message.str();
  Line = "";
}

bool Parser::take(StringRef Token) {
  Line = Line.ltrim();
  return Line.consume_front(Token);
}

void Parser::expect(StringRef Token) {
  if (!take(Token))
    complain("expected '" + Token + "'");
}

StringRef Parser::peekWord() {
  return Line.ltrim().take_while(
      [](char C) { return isAlnum(C) || C == '_' || C == '-'; });
}

uint32_t Parser::takeNumber(uint32_t Max) {
  uint32_t Number = 0;
  if (!Line.consumeInteger(take("0x") ? 16 : 10, Number) && Number <= Max)
    return Number;
  complain("expected a number up to " + Twine(Max));
  return 0;
}

template <size_t N>
std::optional<unsigned> Parser::takeOneOf(const StringLiteral (&Words)[N]) {
  for (auto [Index, Word] : enumerate(Words))
    if (takeWord(Word))
      return Index;
  return std::nullopt;
}

template <typename T> void Parser::settle(std::optional<T> &Known, T Given) {
  if (Known.value_or(Given) != Given)
    complain("the value was in another place before");
  Known = Given;
}

ValueID Parser::parseValue() {
  Kernel &K = kernel();
  expect("%");
  ValueID V = takeNumber(MaxName);
  K.Values.resize(std::max<size_t>(K.Values.size(), V + 1));
  ValueInfo &Info = K.Values[V];
  if (take(":way"))
    Info.Kind = ValueInfo::Steering;
  if (take(":g"))
    settle(Info.Group, takeNumber(MaxName));
  if (take(":r")) {
    settle(Info.Location, takeNumber(DiscardGPR - 1));
  } else if (take(":s")) {
    Info.Kind = ValueInfo::Spilled;
    if (!Line.empty() && isDigit(Line[0]))
      settle(Info.Location, takeNumber(MaxScratchElements - 1));
  }
  if (take(".")) {
    size_t Channel = Line.empty() ? StringRef::npos : SlotNames.find(Line[0]);
    if (Channel >= NumChannels)
      return complain("expected a channel"), V;
    Line = Line.drop_front();
    settle(Info.Channel, uint8_t(Channel));
  }
  if (Info.Group && Info.Channel) {
    K.Groups.resize(std::max<size_t>(K.Groups.size(), *Info.Group + 1),
                    {NoValue, NoValue, NoValue, NoValue});
    K.Groups[*Info.Group][*Info.Channel] = V;
  }
  return V;
}

Operand Parser::parseOperand() {
  Operand Source;
  Source.Negate = take("-");
  Source.Absolute = take("|");
  Source.IsForwarded = take("^");
  if (Line.starts_with("%")) {
    Source.Kind = Operand::Value;
    Source.Number = parseValue();
  } else if (take(OperandNames[Operand::Parameter])) {
    Source.Kind = Operand::Parameter;
    Source.Number = takeNumber(UINT16_MAX);
  } else if (!Line.empty() && isAlpha(Line[0])) {
    std::optional<unsigned> Kind = takeOneOf(OperandNames);
    if (!Kind)
      complain("unknown operand '" + peekWord() + "'");
    Source.Kind = Operand::KindType(Kind.value_or(0));
  } else {
    Source.Kind = Operand::Literal;
    if (take("@")) {
      Source.Symbol = takeNumber();
      expect("+");
    }
    Source.Number = takeNumber();
  }
  if (Source.Absolute)
    expect("|");
  return Source;
}

void Parser::parseResults(Inst &I) {
  Line = Line.ltrim();
  if (Line.find_first_of("%_^") != 0)
    return;
  do {
    I.SkipsWrite |= take("^");
    I.Results.push_back(take("_") ? NoValue : parseValue());
  } while (take(","));
  expect("=");
}

void Parser::parseFields(Inst &I) {
  for (auto [Name, Field] :
       zip(I.info().FieldNames, std::array{&I.Resource, &I.Mode, &I.Offset}))
    if (!Name.empty() && takeWord(Name)) {
      expect("=");
      *Field = takeNumber();
    }
}

void Parser::parseMemory(Inst &I) {
  if (!take("["))
    return;
  I.IsVolatile = takeWord("volatile");
  for (auto [Name, Set] : MemoryNames)
    while (takeWord(Name))
      I.Touches |= take(".") ? MemorySet(1) << (countr_zero(Set) +
                                                takeNumber(popcount(Set) - 1))
                             : Set;
  expect("]");
}

void Parser::parseInst(Block &B) {
  Inst I{Operation()};
  I.StartsClause = std::exchange(ClauseIsNext, false);
  I.JoinsBundle = take("&");
  for (auto [Slot, Name] : enumerate(SlotNames))
    if (take(std::string{Name, ':'}))
      I.Slot = Slot;
  parseResults(I);
  I.IsGlued = takeWord("glued");
  I.IsDeliberate = takeWord("deliberate");
  std::optional<Opcode> Op = findOpcode(peekWord());
  if (!Op)
    return complain("unknown operation '" + peekWord() + "'");
  I.Op = *Op;
  take(I.info().Name);
  Line = Line.ltrim();
  if (!Line.empty() && Line[0] != '[' &&
      (peekWord().empty() || !is_contained(I.info().FieldNames, peekWord())))
    do
      I.Sources.push_back(parseOperand());
    while (take(","));
  parseFields(I);
  parseMemory(I);
  if (!B.After.empty())
    complain("an instruction follows the markers of its block");
  B.Instructions.push_back(std::move(I));
}

void Parser::parseName() {
  expect("\"");
  while (!Line.empty() && Line[0] != '"') {
    uint8_t Byte = Line[0];
    size_t Length = Line.starts_with("\\\\") ? 2 : Byte == '\\' ? 3 : 1;
    if (Length == 3 && Line.substr(1, 2).getAsInteger(16, Byte))
      return complain("expected two hexadecimal digits");
    kernel().Name += char(Byte);
    Line = Line.substr(Length);
  }
  expect("\"");
}

void Parser::parseHeader() {
  Kernel &K = Kernels.emplace_back();
  parseName();
  std::optional<unsigned> Reached = takeOneOf(StageNames);
  if (!Reached)
    return complain("expected a stage: " + join(ArrayRef(StageNames), ", "));
  K.Reached = Stage(*Reached);
  K.IsCayman = takeWord("cayman");
  if (take("gprs="))
    K.GPRLimit = takeNumber(NumGPRs);
  if (take("indexed="))
    for (unsigned &Count : K.IndexedGPRs) {
      Count = takeNumber(NumGPRs);
      take(",");
    }
  if (take("scratch="))
    K.ArrayElements = takeNumber(MaxScratchElements);
}

void Parser::parseLabel() {
  if (takeNumber() != kernel().Blocks.size())
    complain("expected bb" + Twine(kernel().Blocks.size()));
  expect(":");
  Block &B = kernel().Blocks.emplace_back();
  if (take("->"))
    do {
      expect("bb");
      B.Successors.push_back(takeNumber());
    } while (take(","));
}

void Parser::parseLine(StringRef Text) {
  // A name may hold the sign of a comment.
  Line = Text.take_front(Text.find(';', Text.ltrim().starts_with("kernel")
                                            ? Text.rfind('"')
                                            : 0))
             .trim();
  if (Line.empty())
    return;
  if (takeWord("kernel"))
    parseHeader();
  else if (Kernels.empty())
    complain("expected 'kernel'");
  else if (take("bb"))
    parseLabel();
  else if (kernel().Blocks.empty())
    complain("expected bb0");
  else if (takeWord("clause"))
    ClauseIsNext = true;
  else if (std::optional<unsigned> M = takeOneOf(MarkerNames))
    kernel().Blocks.back().After.push_back(Marker(*M));
  else
    parseInst(kernel().Blocks.back());
  if (!Line.trim().empty())
    complain("unexpected '" + Line.trim() + "'");
}

Expected<std::vector<Kernel>> clover::parseKernels(MemoryBufferRef Text) {
  StringRef Rest = Text.getBuffer();
  Rest.consume_front("\xEF\xBB\xBF");
  Parser P;
  unsigned Number = 0;
  for (StringRef Line : split(Rest, '\n')) {
    ++Number;
    P.parseLine(Line);
    if (!P.Complaint.empty())
      return createStringError(Text.getBufferIdentifier() + ":" +
                               Twine(Number) + ": " + P.Complaint);
  }
  if (P.Kernels.empty())
    return createStringError(Text.getBufferIdentifier() + ": no kernel");
  return std::move(P.Kernels);
}
