//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Reads the tokens of one statement of assembly.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERSTATEMENT_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERSTATEMENT_H

#include "llvm/MC/MCParser/MCAsmParser.h"

namespace llvm::clover {

/// Only the first mistake is reported. After it no token is taken or matched,
/// so a caller can read on as if there were none.
class Statement {
public:
  explicit Statement(MCAsmParser &Parser) : Parser(Parser) {}

  MCAsmParser &parser() const { return Parser; }
  SMLoc loc() const { return Parser.getTok().getLoc(); }
  bool hasFailed() const { return Failed; }
  void fail(SMLoc Loc, const Twine &Message);

  bool is(AsmToken::TokenKind Kind) const {
    return !Failed && Parser.getTok().is(Kind);
  }
  bool accept(AsmToken::TokenKind Kind);
  void expect(AsmToken::TokenKind Kind, const Twine &What);
  bool hasMore() const { return !Failed && !is(AsmToken::EndOfStatement); }
  /// Takes the end of the line. Returns whether there was a mistake.
  bool finish();

  /// Returns "" if no identifier is next.
  StringRef identifier();
  /// Tokens with no space between them, such as read-image or 32_32.
  StringRef word();
  /// Returns the position of the next word in \p Names.
  unsigned choice(ArrayRef<StringLiteral> Names, const Twine &What);
  std::string string();
  /// A number, a name, or an expression in parentheses. It is never null.
  const MCExpr *expression();
  int64_t number(int64_t Least, int64_t Most, const Twine &What);

  /// Reads NAME and NAME:VALUE to the end of the line. \p Read takes the value,
  /// and returns false for a name that it does not know.
  void modifiers(function_ref<bool(StringRef Name)> Read);
  /// Takes the colon after a modifier's name.
  Statement &value() {
    expect(AsmToken::Colon, "':' and a value");
    return *this;
  }

private:
  MCAsmParser &Parser;
  bool Failed = false;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_ASSEMBLY_CLOVERSTATEMENT_H
