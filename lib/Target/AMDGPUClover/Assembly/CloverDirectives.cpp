//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The printer leaves out what the parser takes for granted.
//
//===----------------------------------------------------------------------===//

#include "CloverDirectives.h"
#include "AMDGPUClover/Format/Resources.h"
#include "AMDGPUClover/ISA/Program.h"
#include "CloverStatement.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/MCSymbol.h"

using namespace llvm;
using namespace llvm::clover;

constexpr StringLiteral SpaceNames[] = {"private", "global", "constant",
                                        "local"};
/// By bit.
constexpr StringLiteral FeatureNames[] = {
    "scratch", "atomic-results", "images",
    "printf",  "larger-chip",    "local-overflow",
    "probes",  "uncached-reads", "small-groups"};
static_assert(AllDriverFeatures + 1 == 1 << std::size(FeatureNames));

constexpr std::pair<StringLiteral, std::string SourceArg::*> SourceTexts[] = {
    {"NAME", &SourceArg::Name},
    {"TYPE", &SourceArg::TypeName},
    {"BASE_TYPE", &SourceArg::BaseTypeName},
    {"QUALIFIERS", &SourceArg::Qualifiers},
    {"ACCESS", &SourceArg::Access}};

static SourceArg getUsualSource(ArgType Type, StringRef TypeName) {
  SourceArg Source;
  Source.BaseTypeName = TypeName;
  Source.Access = Type == ArgType::ReadImage    ? "read_only"
                  : Type == ArgType::WriteImage ? "write_only"
                                                : "none";
  if (Type != ArgType::Scalar && Type != ArgType::Sampler)
    Source.Space =
        Type == ArgType::Local ? AddressSpace::Local : AddressSpace::Global;
  return Source;
}

static uint32_t getUsualAlign(const ArgRecord &Arg) {
  return Arg.Type == ArgType::Scalar && isPowerOf2_32(Arg.APISize) ? Arg.APISize
                                                                   : 4;
}

/// What is safe for the driver to assume.
static uint32_t getUsualUse(ArgType Type) {
  return Type == ArgType::Global ? BufferWritten | BufferReadLate : 0;
}

static std::string quote(StringRef Bytes) {
  std::string Text = "\"";
  raw_string_ostream(Text).write_escaped(Bytes) << '"';
  return Text;
}

static void printArgument(raw_ostream &OS, const KernelDescriptor &K,
                          size_t N) {
  const ArgRecord &Arg = K.Symbol.Args[N];
  auto PrintNumber = [&](StringRef Name, uint32_t Value, uint32_t Usual) {
    if (Value != Usual)
      OS << ' ' << Name << ':' << Value;
  };
  OS << "\n\t.arg\t" << ArgTypeNames[size_t(Arg.Type)];
  if (Arg.Semantic != ArgSemantic::Explicit) {
    OS << " IMPLICIT:" << ArgSemanticNames[size_t(Arg.Semantic)];
  } else {
    const SourceArg &Source = K.SourceArgs[N];
    SourceArg Usual = getUsualSource(Arg.Type, Source.TypeName);
    for (auto [Name, Text] : SourceTexts)
      if (Source.*Text != Usual.*Text)
        OS << ' ' << Name << ':' << quote(Source.*Text);
    if (Source.Space != Usual.Space)
      OS << " SPACE:" << SpaceNames[size_t(Source.Space)];
    PrintNumber("USES", K.getBufferUse(N), getUsualUse(Arg.Type));
  }
  PrintNumber("SIZE", Arg.APISize, 4);
  PrintNumber("TARGET_SIZE", Arg.TargetSize, Arg.APISize);
  PrintNumber("ALIGN", Arg.TargetAlign, getUsualAlign(Arg));
  if (Arg.Extension == ArgExtension::Sign)
    OS << " SIGNED";
}

static void parseArgument(Statement &S, KernelDescriptor &K) {
  ArgRecord &Arg = K.Symbol.Args.emplace_back();
  Arg.Type = ArgType(S.choice(ArgTypeNames, "a kind of argument"));
  SourceArg Source = getUsualSource(Arg.Type, "");
  uint32_t Uses = getUsualUse(Arg.Type);
  std::optional<uint32_t> TargetSize, Alignment;
  bool HasBaseType = false;
  auto Bytes = [&] { return S.value().number(0, UINT32_MAX, "a size"); };
  S.modifiers([&](StringRef Name) {
    HasBaseType |= Name == "BASE_TYPE";
    const auto *Text = find_if(
        SourceTexts, [&](const auto &Entry) { return Entry.first == Name; });
    if (Text != std::end(SourceTexts))
      Source.*Text->second = S.value().string();
    else if (Name == "IMPLICIT")
      Arg.Semantic = ArgSemantic(S.value().choice(ArgSemanticNames, "a value"));
    else if (Name == "SPACE")
      Source.Space = AddressSpace(S.value().choice(SpaceNames, "a space"));
    else if (Name == "USES")
      Uses = S.value().number(0, (BufferReread * 2) - 1, "a set of bits");
    else if (Name == "SIZE")
      Arg.APISize = Bytes();
    else if (Name == "TARGET_SIZE")
      TargetSize = Bytes();
    else if (Name == "ALIGN")
      Alignment = Bytes();
    else if (Name == "SIGNED")
      Arg.Extension = ArgExtension::Sign;
    else
      return false;
    return true;
  });
  Arg.TargetSize = TargetSize.value_or(Arg.APISize);
  Arg.TargetAlign = Alignment.value_or(getUsualAlign(Arg));
  if (!HasBaseType)
    Source.BaseTypeName = Source.TypeName;
  if (Arg.Type >= ArgType::ReadImage)
    K.Needs |= NeedsImages;
  if (Arg.Semantic == ArgSemantic::PrintfBuffer)
    K.Needs |= NeedsPrintf;
  if (Arg.Semantic == ArgSemantic::LocalOverflow)
    K.Needs |= NeedsAllLocalMemory;
  if (Arg.Semantic == ArgSemantic::Explicit) {
    K.SourceArgs.push_back(std::move(Source));
    K.BufferUses.push_back(Uses);
  }
}

void clover::printKernelDirectives(MCStreamer &Text,
                                   const KernelDescriptor &K) {
  std::string Lines = "\t.kernel\t";
  raw_string_ostream OS(Lines);
  MCContext &Context = Text.getContext();
  Context.getOrCreateSymbol(K.Symbol.Name)->print(OS, Context.getAsmInfo());
  auto PrintNumber = [&](StringRef Name, uint32_t Value) {
    if (Value != 0)
      OS << "\n\t" << Name << '\t' << Value;
  };
  for (auto [Bit, Name] : enumerate(FeatureNames))
    if (K.Needs >> Bit & 1)
      OS << "\n\t.needs\t" << Name;
  PrintNumber(".gprs", K.Resources.GPRs);
  PrintNumber(".stack", K.Resources.StackEntries);
  PrintNumber(".lds", K.Resources.LDSBytes);
  PrintNumber(".scratch", K.Resources.ScratchBytes);
  PrintNumber(".local_base", K.LocalArgBase);
  if (!K.Symbol.Attributes.empty())
    OS << "\n\t.attributes\t" << quote(K.Symbol.Attributes);
  if (auto [X, Y, Z] = K.Symbol.ReqdWorkGroupSize; X != 0)
    OS << "\n\t.group_size\t" << X << ", " << Y << ", " << Z;
  for (size_t N = 0; N != K.Symbol.Args.size(); ++N)
    printArgument(OS, K, N);
  for (uint32_t Flags : K.Samplers)
    OS << "\n\t.sampler\t" << format_hex(Flags, 0);
  Text.emitRawText(Lines);
}

bool clover::parseKernelDirective(StringRef Name, Statement &S,
                                  KernelDescriptor &K, const Chip &Chip) {
  auto Bytes = [&](uint32_t Most) {
    return alignTo(S.number(0, Most, "a number of bytes"), 4);
  };
  // The limits of a kernel that is never launched are not the chip's.
  bool IsLaunchable = !(K.Needs & NeedsLargerChip);
  uint32_t MaxLDSBytes = IsLaunchable ? MaxLocalBytes : UINT32_MAX - 3;
  if (Name == ".gprs") {
    K.Resources.GPRs = S.number(1, r600::isa::MaxGprs, "a number of GPRs");
  } else if (Name == ".stack") {
    K.Resources.StackEntries = S.number(0, 255, "a number of entries");
  } else if (Name == ".lds") {
    K.Resources.LDSBytes = Bytes(MaxLDSBytes);
    if (IsLaunchable && Chip.has(Chip::Cayman) &&
        K.Resources.LDSBytes > MesaCaymanLocalBytes)
      K.Needs |= NeedsAllLocalMemory;
  } else if (Name == ".scratch") {
    K.Resources.ScratchBytes = Bytes(MaxScratchElements * 16);
  } else if (Name == ".local_base") {
    K.LocalArgBase = S.number(0, UINT32_MAX, "an offset");
  } else if (Name == ".needs") {
    K.Needs |= 1 << S.choice(FeatureNames, "a feature");
  } else if (Name == ".attributes") {
    K.Symbol.Attributes = S.string();
  } else if (Name == ".group_size") {
    for (auto [Axis, Size] : enumerate(K.Symbol.ReqdWorkGroupSize)) {
      if (Axis != 0)
        S.expect(AsmToken::Comma, "three sizes");
      Size =
          S.number(1, IsLaunchable ? MaxWorkGroupSize : UINT32_MAX, "a size");
    }
  } else if (Name == ".arg") {
    parseArgument(S, K);
  } else if (Name == ".sampler") {
    K.Samplers.push_back(S.number(0, UINT32_MAX, "a sampler's flags"));
  } else {
    return false;
  }
  return true;
}

void clover::printPrintfDirective(MCStreamer &Text,
                                  const PrintfRecord &Record) {
  std::string Line =
      "\t.printf\t" + quote(StringRef(Record.Strings).drop_back());
  for (uint32_t Size : Record.ArgSizes)
    Line += ", " + utostr(Size);
  Text.emitRawText(Line);
}

PrintfRecord clover::parsePrintfDirective(Statement &S) {
  PrintfRecord Record{{}, S.string() + '\0'};
  while (S.accept(AsmToken::Comma))
    Record.ArgSizes.push_back(S.number(1, 128, "a size"));
  return Record;
}
