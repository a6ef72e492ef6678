//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Follows the line markers of a source.
//
//===----------------------------------------------------------------------===//

#include "SourceText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

std::string clover::printable(StringRef Text) {
  std::string Safe = Text.str();
  for (char &C : Safe)
    if (uint8_t(C) < ' ' || C == 0x7F)
      C = C == '\t' ? ' ' : '?';
  return Safe;
}

clover::NumberedLines clover::numberLines(StringRef Text, StringRef Name) {
  NumberedLines Lines;
  Regex Marker("^# *(line)? *([0-9]+)( +\"(.*)\")?");
  Text.consume_front("\xEF\xBB\xBF");
  unsigned Number = 1;
  bool IsInFile = true;
  for (StringRef Each : split(Text, '\n')) {
    SmallVector<StringRef> Parts;
    if (Marker.match(Each.trim(), &Parts) && to_integer(Parts[2], Number, 10)) {
      if (!Parts[3].empty())
        IsInFile = sys::path::filename(Parts[4]) == Name;
      continue;
    }
    if (IsInFile)
      Lines[Number] = printable(Each.trim());
    ++Number;
  }
  return Lines;
}
