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
/// - OpConstantNull of a scalar;
/// - several edges from one block to another that has an OpPhi.
//
//===----------------------------------------------------------------------===//

#include "CloverLink.h"
#include "llvm/ADT/DenseSet.h"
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

/// Returns the labels among the words of an instruction that branches.
static SmallVector<StringRef *> getTargets(MutableArrayRef<StringRef> Words) {
  SmallVector<StringRef *> Targets;
  if (!Words.empty() &&
      (Words[0] == "OpSwitch" || Words[0] == "OpBranchConditional"))
    for (StringRef &Word : Words.drop_front(2))
      if (Word.starts_with("%"))
        Targets.push_back(&Word);
  return Targets;
}

/// Leads repeated edges through a new block, which has no OpPhi.
static std::string joinRepeatedEdges(StringRef Assembly) {
  using Edge = std::pair<StringRef, StringRef>;
  SmallVector<StringRef> Lines(split(Assembly, '\n'));
  auto ForEachLine = [&](auto Visit) {
    StringRef Block;
    for (StringRef Line : Lines) {
      SmallVector<StringRef, 8> Words;
      SplitString(Line, Words);
      if (Words.size() == 3 && Words[2] == "OpLabel")
        Block = Words[0];
      Visit(Line, Block, Words);
    }
  };

  DenseSet<Edge> Seen;
  std::map<Edge, std::string> Detours;
  ForEachLine([&](StringRef, StringRef Block, auto &Words) {
    for (StringRef *Target : getTargets(Words))
      if (!Seen.insert({Block, *Target}).second)
        Detours[{Block, *Target}] =
            (Block + "_to_" + Target->drop_front()).str();
  });
  if (Detours.empty())
    return Assembly.str();

  std::string Text;
  ForEachLine([&](StringRef Line, StringRef Block, auto &Words) {
    bool IsPhi = Words.size() > 2 && Words[2] == "OpPhi";
    for (size_t N = 5; IsPhi && N < Words.size(); N += 2)
      if (auto Found = Detours.find({Words[N], Block}); Found != Detours.end())
        Words[N] = Found->second;
    std::map<StringRef, StringRef> Added;
    for (StringRef *Target : getTargets(Words))
      if (auto Found = Detours.find({Block, *Target}); Found != Detours.end())
        Added[std::exchange(*Target, Found->second)] = Found->second;
    Text += (IsPhi || !Added.empty() ? join(Words, " ") : Line.str()) + '\n';
    for (auto [Target, Detour] : Added)
      Text += formatv("{0} = OpLabel\nOpBranch {1}\n", Detour, Target).str();
  });
  return Text;
}

std::string clover::rewriteForTranslator(StringRef Assembly) {
  std::string Joined = joinRepeatedEdges(Assembly);
  std::string Text;
  raw_string_ostream OS(Text);
  Rewriter R(OS);
  for (StringRef Line : split(Joined, '\n'))
    R.add(Line);
  return Text;
}
