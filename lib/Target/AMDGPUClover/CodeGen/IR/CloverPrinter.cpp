//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Prints kernels.
//
//===----------------------------------------------------------------------===//

#include "CloverText.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/InterleavedRange.h"

using namespace llvm;
using namespace llvm::clover;

static void printValue(raw_ostream &OS, const Kernel &K, ValueID V) {
  const ValueInfo &Info = K.Values[V];
  OS << '%' << V;
  if (Info.Kind == ValueInfo::Steering)
    OS << ":way";
  if (Info.Group)
    OS << ":g" << *Info.Group;
  if (K.isSpilled(V) || Info.Location)
    OS << (K.isSpilled(V) ? ":s" : ":r");
  if (Info.Location)
    OS << *Info.Location;
  if (Info.Channel)
    OS << '.' << SlotNames[*Info.Channel];
}

static void printOperand(raw_ostream &OS, const Kernel &K,
                         const Operand &Source) {
  StringRef Bar = Source.Absolute ? "|" : "";
  OS << (Source.Negate ? "-" : "") << Bar << (Source.IsForwarded ? "^" : "");
  if (Source.isValue())
    printValue(OS, K, Source.Number);
  else
    OS << OperandNames[Source.Kind];
  if (Source.Symbol)
    OS << '@' << Source.Symbol << '+';
  if (Source.Kind == Operand::Literal && Source.Number > UINT16_MAX)
    OS << format_hex(Source.Number, 10);
  else if (Source.Kind == Operand::Literal || Source.Kind == Operand::Parameter)
    OS << Source.Number;
  OS << Bar;
}

static void printMemory(raw_ostream &OS, const Inst &I) {
  if (!I.Touches && !I.IsVolatile)
    return;
  ListSeparator Space(" ");
  OS << " [";
  if (I.IsVolatile)
    OS << Space << "volatile";
  for (auto [Name, Set] : MemoryNames) {
    if ((I.Touches & Set) == Set) {
      OS << Space << Name;
      continue;
    }
    for (MemorySet Rest = I.Touches & Set; Rest; Rest &= Rest - 1)
      OS << Space << Name << '.' << countr_zero(Rest) - countr_zero(Set);
  }
  OS << ']';
}

void clover::printInst(raw_ostream &OS, const Kernel &K, const Inst &I) {
  if (K.Reached >= Stage::Scheduled && I.getUnit() == Unit::ALU)
    OS << (I.JoinsBundle ? "& " : "  ") << SlotNames[I.Slot] << ": ";
  interleaveComma(I.Results, OS, [&](ValueID V) {
    if (V == NoValue) {
      OS << '_';
      return;
    }
    OS << (I.SkipsWrite ? "^" : "");
    printValue(OS, K, V);
  });
  OS << (I.Results.empty() ? "" : " = ") << (I.IsGlued ? "glued " : "")
     << (I.IsDeliberate ? "deliberate " : "") << I.info().Name
     << (I.Sources.empty() ? "" : " ");
  interleaveComma(I.Sources, OS,
                  [&](const Operand &Source) { printOperand(OS, K, Source); });
  for (auto [Name, Number] :
       zip(I.info().FieldNames, std::array{I.Resource, I.Mode, I.Offset}))
    if (Number != 0)
      OS << ' ' << Name << '=' << Number;
  printMemory(OS, I);
}

void clover::printKernel(raw_ostream &OS, const Kernel &K) {
  OS << "kernel \"";
  printEscapedString(K.Name, OS);
  OS << "\" " << StageNames[unsigned(K.Reached)];
  if (K.IsCayman)
    OS << " cayman";
  if (K.GPRLimit != NumGPRs)
    OS << " gprs=" << K.GPRLimit;
  if (*max_element(K.IndexedGPRs) != 0)
    OS << " indexed=" << interleaved(K.IndexedGPRs, ",");
  if (K.ArrayElements != 0)
    OS << " scratch=" << K.ArrayElements;
  OS << '\n';

  for (auto [Index, B] : enumerate(K.Blocks)) {
    OS << "bb" << Index << ':';
    for (auto [N, Successor] : enumerate(B.Successors))
      OS << (N == 0 ? " -> bb" : ", bb") << Successor;
    OS << '\n';
    for (const Inst &I : B.Instructions) {
      OS << (I.StartsClause ? "  clause\n  " : "  ");
      printInst(OS, K, I);
      OS << '\n';
    }
    for (Marker M : B.After)
      OS << "  " << MarkerNames[unsigned(M)] << '\n';
  }
}
