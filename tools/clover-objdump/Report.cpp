// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Reads a file, and decodes and validates its kernels.

#include "Report.h"
#include "AMDGPUClover/Format/FatBinary.h"
#include "AMDGPUClover/Format/Module.h"
#include "AMDGPUClover/ISA/Validator.h"
#include "AMDGPUClover/Support/KernelRules.h"
#include "Tool.h"
#include "simulator/timing/Estimate.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace llvm::clover;

namespace r600::tools {

std::vector<ArgumentRow> describeArguments(const KernelDescriptor &K) {
  std::vector<uint64_t> Offsets = layOutArguments(K.Symbol.Args);
  std::vector<ArgumentRow> Rows;
  for (auto [I, Record] : enumerate(K.Symbol.Args))
    Rows.push_back({Record,
                    I < K.SourceArgs.size() ? &K.SourceArgs[I] : nullptr,
                    Offsets[I], ArgTypeNames[size_t(Record.Type)],
                    ArgSemanticNames[size_t(Record.Semantic)]});
  return Rows;
}

static KernelReport examineKernel(KernelDescriptor K, const Executable &File,
                                  bool Disassemble) {
  KernelReport R{std::move(K), {}, {}};
  const isa::Chip &Chip = *llvm::clover::findChip(File.Chip);
  const KernelResources &Declared = R.Info.Resources;
  R.Faults = validateKernel(File, R.Info, Chip);
  StringRef Code = StringRef(File.Text).substr(R.Info.Symbol.CodeOffset);
  if (isa::Program P;
      Disassemble && !decodeInto(P, arrayRefFromStringRef(Code), Chip))
    R.Listing = isa::disassemble(P);
  auto [X, Y, Z] = R.Info.Symbol.ReqdWorkGroupSize;
  R.GroupItems = std::clamp<uint64_t>(
      X != 0 ? X * Y * Z
             : Chip.maxGroupSize(Declared.GPRs, Declared.StackEntries),
      1, MaxWorkGroupSize);
  unsigned OfGroup = divideUp(R.GroupItems, Chip.waveSize());
  std::tie(R.Wavefronts, R.Limit) = timing::countGroupsOfSimd(
      Chip,
      {OfGroup, Declared.GPRs, Declared.StackEntries, Declared.LDSBytes, 0});
  R.Wavefronts *= OfGroup;
  if (Declared.LDSBytes > Chip.maxLdsDwords() * 4)
    R.Faults.emplace_back(
        "lds-size",
        format("the kernel declares %u bytes of LDS; %s has %u",
               Declared.LDSBytes, Chip.Name, Chip.maxLdsDwords() * 4));
  return R;
}

/// Plain r600 output has no records, so each global symbol counts as a kernel.
static Expected<Executable> readBareElf(StringRef Bytes) {
  Expected<CodeObject> Object = readCodeObject(Bytes);
  if (!Object)
    return Object.takeError();
  Executable File{Object->Chip, 0, Object->Text.str(), {}, {}};
  for (const auto &Symbol : Object->Symbols) {
    KernelDescriptor &K = File.Kernels.emplace_back();
    K.Symbol.Name = Symbol.getKey();
    K.Symbol.CodeOffset = Symbol.getValue();
    K.Resources = Object->Resources.at(Symbol.getValue());
  }
  sort(File.Kernels, [](const KernelDescriptor &A, const KernelDescriptor &B) {
    return A.Symbol.CodeOffset < B.Symbol.CodeOffset;
  });
  return File;
}

static Expected<Report> examineBinary(StringRef Path, StringRef Bytes,
                                      bool Disassemble) {
  Report R{Path.str(), "bare ELF", "", "", 0, {}};
  bool IsBare = Bytes.starts_with("\177ELF");
  if (!IsBare) {
    Expected<Container> C = readContainer(Bytes);
    Expected<BinaryKind> Kind = C ? identifyBinary(Bytes) : C.takeError();
    if (!Kind)
      return Kind.takeError();
    R.Layout = C->Format.describe();
    R.Kind = *Kind == BinaryKind::Object    ? "object"
             : *Kind == BinaryKind::Library ? "library"
                                            : "executable";
    if (*Kind != BinaryKind::Executable)
      return R;
  }

  Expected<Executable> File =
      IsBare ? readBareElf(Bytes) : readExecutable(Bytes);
  if (!File)
    return File.takeError();
  R.Chip = File->Chip;
  R.Version = File->Version;
  SourceLines Lines(Disassemble ? Bytes : "");
  for (KernelDescriptor &K : File->Kernels) {
    KernelReport &Made =
        R.Kernels.emplace_back(examineKernel(std::move(K), *File, Disassemble));
    for (const isa::ListingLine &Line : Made.Listing)
      Made.Sources.push_back(
          Lines.find(Made.Info.Symbol.CodeOffset + Line.Address));
  }
  return R;
}

Expected<std::vector<Report>> examine(StringRef Path, bool Disassemble) {
  Expected<std::string> Bytes = readFile(Path);
  if (!Bytes)
    return Bytes.takeError();
  std::vector<Report> Reports;
  if (!FatBinary::isFatBinary(*Bytes)) {
    if (Error E = examineBinary(Path, *Bytes, Disassemble)
                      .moveInto(Reports.emplace_back()))
      return E;
    return Reports;
  }
  Expected<FatBinary> All = FatBinary::read(*Bytes);
  if (!All)
    return All.takeError();
  for (const FatBinary::Member &M : All->members())
    if (Error E = examineBinary((Path + "(" + M.Chip + ")").str(),
                                All->extract(M), Disassemble)
                      .moveInto(Reports.emplace_back()))
      return E;
  return Reports;
}

} // namespace r600::tools
