//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Reads words, numbers and modifiers.
//
//===----------------------------------------------------------------------===//

#include "CloverStatement.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCExpr.h"
#include "llvm/MC/MCParser/MCTargetAsmParser.h"

using namespace llvm;
using namespace llvm::clover;

void Statement::fail(SMLoc Loc, const Twine &Message) {
  if (!std::exchange(Failed, true))
    Parser.Error(Loc, Message);
}

bool Statement::accept(AsmToken::TokenKind Kind) {
  if (!is(Kind))
    return false;
  Parser.Lex();
  return true;
}

void Statement::expect(AsmToken::TokenKind Kind, const Twine &What) {
  if (!accept(Kind))
    fail(loc(), "expected " + What);
}

bool Statement::finish() {
  expect(AsmToken::EndOfStatement, "the end of the line");
  return Failed;
}

StringRef Statement::identifier() {
  StringRef Text = Parser.getTok().getString();
  return accept(AsmToken::Identifier) ? Text : "";
}

StringRef Statement::word() {
  const char *Start = loc().getPointer(), *End = Start;
  while (loc().getPointer() == End) {
    const char *Next = Parser.getTok().getEndLoc().getPointer();
    if (none_of(std::array{AsmToken::Identifier, AsmToken::Integer,
                           AsmToken::Minus, AsmToken::Star, AsmToken::Slash},
                [&](AsmToken::TokenKind Kind) { return accept(Kind); }))
      break;
    End = Next;
  }
  return {Start, size_t(End - Start)};
}

unsigned Statement::choice(ArrayRef<StringLiteral> Names, const Twine &What) {
  SMLoc Start = loc();
  const StringLiteral *Found = find(Names, word());
  if (Found != Names.end())
    return Found - Names.begin();
  fail(Start, "expected " + What + ", one of " + join(Names, ", "));
  return 0;
}

std::string Statement::string() {
  std::string Text;
  if (!is(AsmToken::String))
    fail(loc(), "expected a string");
  Failed = Failed || Parser.parseEscapedString(Text);
  return Text;
}

const MCExpr *Statement::expression() {
  // MC refuses "1b" while that label has no address, as none in a kernel has.
  MCContext &Context = Parser.getContext();
  if (is(AsmToken::Integer) && Parser.getLexer().peekTok().getString() == "b") {
    MCSymbol *Label = Context.getDirectionalLocalSymbol(
        Parser.getTok().getIntVal(), /*Before=*/true);
    word();
    return MCSymbolRefExpr::create(Label, Context);
  }
  const MCExpr *Result = nullptr;
  SMLoc End;
  if (is(AsmToken::EndOfStatement) || is(AsmToken::Comma))
    fail(loc(), "expected a value");
  Failed = Failed || Parser.getTargetParser().parsePrimaryExpr(Result, End);
  return Failed ? MCConstantExpr::create(0, Context) : Result;
}

int64_t Statement::number(int64_t Least, int64_t Most, const Twine &What) {
  SMLoc Start = loc();
  int64_t Value = 0;
  if (is(AsmToken::Real) || !expression()->evaluateAsAbsolute(Value) ||
      Value < Least || Value > Most)
    fail(Start,
         "expected " + What + " from " + Twine(Least) + " to " + Twine(Most));
  return Failed ? Least : Value;
}

void Statement::modifiers(function_ref<bool(StringRef Name)> Read) {
  SmallVector<std::string> Seen;
  while (hasMore()) {
    SMLoc Start = loc();
    std::string Name = word().upper();
    if (Name.empty())
      fail(Start, is(AsmToken::Comma) ? "too many operands"
                                      : "expected the end of the line");
    else if (is_contained(Seen, Name))
      fail(Start, "'" + Name + "' is given twice");
    else if (!Read(Name))
      fail(Start, "'" + Name + "' is no modifier of this statement");
    Seen.push_back(Name);
  }
}
