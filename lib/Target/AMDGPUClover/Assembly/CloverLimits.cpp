//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Counts the tokens of an expression, and what a file expands to.
//
//===----------------------------------------------------------------------===//

#include "CloverLimits.h"
#include "AMDGPUClover/Format/Container.h"
#include "llvm/Support/SourceMgr.h"

using namespace llvm;
using namespace llvm::clover;

constexpr size_t MaxExpressionTokens = 1024;
/// A copy of a macro or a repetition takes at least so much memory and time.
constexpr uint64_t ExpansionBytes = 256;

bool ParserLimits::spend(uint64_t Bytes, SMLoc Loc) {
  Expanded = SaturatingAdd(Expanded, Bytes);
  if (Expanded <= MaxBinaryBytes)
    return false;
  // Each expansion that is still open would give the error again.
  const SourceMgr &Files = Parser.getSourceManager();
  StringRef Main = Files.getMemoryBuffer(Files.getMainFileID())->getBuffer();
  Parser.getLexer().setBuffer(Main, Main.end());
  return Parser.Error(Loc, "macros, repetitions and padding expand to over " +
                               Twine(MaxBinaryBytes >> 20) + " MiB");
}

bool ParserLimits::checkDirective(StringRef Name, SMLoc Loc) {
  const SourceMgr &Files = Parser.getSourceManager();
  // MC ends each expansion with one of these.
  if (is_contained({".endmacro", ".endr"}, Name)) {
    StringRef Newest =
        Files.getMemoryBuffer(Files.getNumBuffers())->getBuffer();
    return spend(ExpansionBytes + (Name == ".endr" ? 0 : Newest.size()), Loc);
  }
  bool Repeats = Name == ".rept" || Name == ".rep";
  StringRef Stem = Name.drop_front().split('.').first;
  bool Aligns = Stem == "align" || Stem.starts_with("p2align") ||
                Stem.starts_with("balign");
  if (!Repeats && !Aligns && !is_contained({"fill", "ds", "dcb"}, Stem))
    return false;

  AsmToken First = Parser.getTok();
  int64_t Count = 0;
  if (Parser.parseAbsoluteExpression(Count))
    return true;
  Parser.getLexer().UnLex({AsmToken::Integer, First.getString(), Count});
  if (Aligns)
    return spend(Stem.starts_with("b")
                     ? Count
                     : 1ULL << std::clamp<int64_t>(Count, 0, 63),
                 Loc);
  uint64_t Each = sizeof(uint64_t);
  if (const char *Body = Loc.getPointer(); Repeats) {
    // Each buffer ends in a zero.
    const char *End = std::strstr(Body, ".endr");
    Each += End ? End - Body : std::strlen(Body);
  }
  return spend(SaturatingMultiply<uint64_t>(std::max<int64_t>(Count, 0), Each),
               Loc);
}

bool ParserLimits::checkExpression() {
  const char *Here = Parser.getTok().getLoc().getPointer();
  if (std::less_equal()(Checked.begin(), Here) &&
      std::less()(Here, Checked.end()))
    return false;
  for (size_t Count = 4; Count <= MaxExpressionTokens; Count *= 4) {
    SmallVector<AsmToken, 16> Tokens(Count);
    Tokens.resize(Parser.getLexer().peekTokens(Tokens));
    const AsmToken *End = find_if(Tokens, [](const AsmToken &Token) {
      return Token.is(AsmToken::Comma) || Token.is(AsmToken::EndOfStatement);
    });
    if (End != Tokens.end())
      Checked = StringRef(
          Here, std::max<ptrdiff_t>(End->getLoc().getPointer() - Here, 0));
    if (End != Tokens.end() || Tokens.size() < Count)
      return false;
  }
  return Parser.TokError("an expression has over " +
                         Twine(MaxExpressionTokens) + " tokens");
}
