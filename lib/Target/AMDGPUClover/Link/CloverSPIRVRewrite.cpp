//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Rewrites, in SPIR-V assembly, the valid instructions on which some releases
/// of the translator crash:
///
/// - OpCompositeConstruct, unless its parts are constants;
/// - OpConstantNull of a scalar.
//
//===----------------------------------------------------------------------===//

#include "CloverLink.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace {

/// Takes lines of the form "%result = OpName %type operands...".
class Rewriter {
public:
  explicit Rewriter(raw_ostream &OS) : OS(OS) {}
  void add(StringRef Line);

private:
  void expand(StringRef Result, StringRef Type, ArrayRef<StringRef> Parts);

  struct VectorType {
    StringRef Element;
    unsigned Length = 0;
  };

  raw_ostream &OS;
  StringMap<VectorType> VectorTypes;
  StringMap<StringRef> TypeOf;
  /// The instruction that defines each id.
  StringMap<StringRef> Opcodes;
};

} // namespace

void Rewriter::expand(StringRef Result, StringRef Type,
                      ArrayRef<StringRef> Parts) {
  unsigned Count = 0;
  auto Define = [&](const auto &Instruction) {
    std::string Name = formatv("{0}_{1}", Result, Count++);
    OS << Name << " = " << Instruction << '\n';
    return Name;
  };

  // A vector is the concatenation of its parts.
  SmallVector<std::string> Elements;
  for (StringRef Part : Parts) {
    VectorType Of = VectorTypes.lookup(TypeOf.lookup(Part));
    if (Of.Length == 0 || !VectorTypes.contains(Type)) {
      Elements.push_back(Part.str());
      continue;
    }
    for (unsigned N = 0; N != Of.Length; ++N)
      Elements.push_back(Define(
          formatv("OpCompositeExtract {0} {1} {2}", Of.Element, Part, N)));
  }

  std::string Whole = Define("OpUndef " + Type);
  for (auto [N, Element] : enumerate(Elements))
    Whole = Define(
        formatv("OpCompositeInsert {0} {1} {2} {3}", Type, Element, Whole, N));
  OS << formatv("{0} = OpCopyObject {1} {2}\n", Result, Type, Whole);
}

void Rewriter::add(StringRef Line) {
  SmallVector<StringRef, 8> Words;
  SplitString(Line, Words);
  if (Words.size() >= 3 && Words[1] == "=")
    Opcodes[Words[0]] = Words[2];
  if (Words.size() >= 4 && Words[1] == "=") {
    TypeOf[Words[0]] = Words[3];
    if (unsigned Length = 0;
        Words[2] == "OpTypeVector" && to_integer(Words.back(), Length))
      VectorTypes[Words[0]] = {Words[3], Length};
    if (Words[2] == "OpCompositeConstruct")
      return expand(Words[0], Words[3], ArrayRef(Words).drop_front(4));
    StringRef Kind = Opcodes.lookup(Words[3]);
    if (Words[2] == "OpConstantNull" &&
        is_contained({"OpTypeBool", "OpTypeInt", "OpTypeFloat"}, Kind)) {
      OS << formatv(Kind == "OpTypeBool" ? "{0} = OpConstantFalse {1}\n"
                                         : "{0} = OpConstant {1} 0\n",
                    Words[0], Words[3]);
      return;
    }
  }
  OS << Line << '\n';
}

std::string clover::rewriteForTranslator(StringRef Assembly) {
  std::string Text;
  raw_string_ostream OS(Text);
  Rewriter R(OS);
  for (StringRef Line : split(Assembly, '\n'))
    R.add(Line);
  return Text;
}
