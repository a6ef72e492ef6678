//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Assembles and checks Clover executables.
//
//===----------------------------------------------------------------------===//

#include "Executable.h"
#include "RecordIO.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Endian.h"

using namespace llvm;
using namespace llvm::clover;

std::vector<uint64_t> clover::layOutArguments(ArrayRef<ArgRecord> Args) {
  std::vector<uint64_t> Offsets;
  uint64_t End = 0;
  for (const ArgRecord &Arg : Args) {
    End = alignTo(End, Arg.Type == ArgType::Local ? 4 : Arg.TargetAlign);
    Offsets.push_back(FirstArgumentOffset + End);
    unsigned Count = Arg.Semantic == ArgSemantic::GlobalOffset  ? 3
                     : Arg.Semantic == ArgSemantic::ImageSize   ? 3
                     : Arg.Semantic == ArgSemantic::ImageFormat ? 2
                                                                : 1;
    End += uint64_t(Count) * Arg.TargetSize;
  }
  Offsets.push_back(FirstArgumentOffset + End);
  return Offsets;
}

Error clover::checkArguments(const KernelMetadata &K) {
  bool IsLaunchable = !(K.Needs & NeedsLargerChip);
  size_t Explicit = 0;
  bool SeenImplicit = false;
  for (const ArgRecord &Arg : K.Symbol.Args) {
    bool IsExplicit = Arg.Semantic == ArgSemantic::Explicit;
    if (!isPowerOf2_32(Arg.TargetAlign))
      return createStringError("an alignment is not a power of two");
    if (Arg.TargetSize > Arg.APISize ||
        (IsLaunchable && Arg.APISize > MaxArgumentBytes) ||
        ((Arg.Type != ArgType::Scalar || !IsExplicit) && Arg.TargetSize != 4))
      return createStringError("an argument has an impossible size");
    if (IsExplicit && SeenImplicit)
      return createStringError("an explicit argument follows an implicit one");
    SeenImplicit = !IsExplicit;
    Explicit += IsExplicit;
  }
  if (!K.SourceArgs.empty() && K.SourceArgs.size() != Explicit)
    return createStringError("the argument names do not match the records");
  if (!IsLaunchable)
    return Error::success();

  auto Count = [&](ArgType Type) {
    return size_t(count_if(
        K.Symbol.Args, [&](const ArgRecord &Arg) { return Arg.Type == Type; }));
  };
  if (Count(ArgType::ReadImage) > MaxReadImages ||
      Count(ArgType::WriteImage) > MaxWriteImages ||
      Count(ArgType::Sampler) + K.Samplers.size() > MaxSamplers)
    return createStringError("it has too many images or samplers");
  // Padding, which may double the size, and the implicit arguments are not
  // counted against the limit.
  constexpr unsigned MaxImplicitBytes = 3072;
  if (layOutArguments(K.Symbol.Args).back() >
      FirstArgumentOffset + (2 * MaxArgumentBytes) + MaxImplicitBytes)
    return createStringError("the arguments take over " +
                             Twine(MaxArgumentBytes) + " bytes");
  return Error::success();
}

static Error locate(KernelDescriptor &K, const CodeObject &Object) {
  auto Symbol = Object.Symbols.find(K.Symbol.Name);
  if (Symbol == Object.Symbols.end())
    return createStringError("the ELF has no symbol for it");
  uint32_t Offset = Symbol->getValue();
  if (Offset % KernelAlignment != 0 || Offset >= Object.Text.size())
    return createStringError("code cannot start at offset " + Twine(Offset));
  if (K.Needs & ~AllDriverFeatures)
    return createStringError("it needs an unknown driver feature");
  K.Symbol.CodeOffset = Offset;
  K.Resources = Object.Resources.at(Offset);
  if (K.Resources.ScratchBytes != 0)
    K.Needs |= NeedsScratch;
  return checkArguments(K);
}

static Expected<Executable> assemble(Metadata M, const CodeObject &Object) {
  Executable Result{Object.Chip,
                    Object.ABIVersion,
                    Object.Text.str(),
                    {},
                    std::move(M.Printfs)};
  StringSet<> Names;
  for (KernelMetadata &Described : M.Kernels) {
    KernelDescriptor &K =
        Result.Kernels.emplace_back(KernelDescriptor{std::move(Described), {}});
    Error E = Names.insert(K.Symbol.Name).second
                  ? locate(K, Object)
                  : createStringError("it is listed twice");
    if (E)
      return createStringError("kernel '" + K.Symbol.Name +
                               "': " + toString(std::move(E)));
  }
  return std::move(Result);
}

Expected<StringRef> clover::findELF(const Container &C) {
  const SectionRecord &Section = C.Sections.front();
  if (Section.Type != SectionType::Executable)
    return createStringError("this is a compiled object or a library, not an "
                             "executable; link it first");
  StringRef ELF;
  RecordReader Reader(Section.Data);
  Reader.map("ELF", ELF);
  if (Error E = Reader.finish())
    return createStringError("in the code section, " + toString(std::move(E)));
  if (Section.Size != ELF.size())
    return createStringError("the code section's two sizes differ");
  return ELF;
}

static Expected<Executable> readMesaExecutable(Container C,
                                               const CodeObject &Object) {
  Metadata M;
  M.Printfs = std::move(C.Printfs);
  for (SymbolRecord &Symbol : C.Symbols) {
    if (Symbol.SectionID != C.Sections.front().ID ||
        Symbol.CodeOffset != Object.Symbols.lookup(Symbol.Name))
      return createStringError("kernel '" + Symbol.Name +
                               "': its record and the ELF disagree");
    M.Kernels.emplace_back().Symbol = std::move(Symbol);
  }
  return assemble(std::move(M), Object);
}

Expected<Executable> clover::readExecutable(StringRef File) {
  Expected<Container> C = readContainer(File);
  if (!C)
    return C.takeError();
  Expected<StringRef> ELF = findELF(*C);
  if (!ELF)
    return ELF.takeError();
  // The container leaves the ELF unaligned.
  std::string AlignedELF = ELF->str();
  Expected<CodeObject> Object = readCodeObject(AlignedELF);
  if (!Object)
    return Object.takeError();

  // Our files bear two marks, so damage to one cannot turn off the checksum.
  if (!Object->Metadata && Object->ABIVersion == 0)
    return readMesaExecutable(std::move(*C), *Object);
  if (!Object->Metadata || Object->Metadata->size() < ChecksumOffset + 4)
    return createStringError("the file is damaged: its metadata is missing");

  size_t Field = (ELF->data() - File.data()) +
                 (Object->Metadata->data() - AlignedELF.data()) +
                 ChecksumOffset;
  if (computeChecksum(File, Field) !=
      support::endian::read32le(File.data() + Field))
    return createStringError("the file is damaged: its checksum is wrong");
  Expected<Metadata> M = readMetadata(*Object->Metadata);
  if (!M)
    return M.takeError();
  return assemble(std::move(*M), *Object);
}

Expected<std::string> clover::wrapExecutable(StringRef ELF, Layout L) {
  Expected<CodeObject> Object = readCodeObject(ELF);
  if (!Object)
    return Object.takeError();
  if (!Object->Metadata)
    return createStringError("the code has no " + MetadataSectionName +
                             " section");
  Expected<Metadata> M = readMetadata(*Object->Metadata);
  if (!M)
    return M.takeError();
  // Each global symbol takes a share of the configuration.
  if (Object->Symbols.size() > M->Kernels.size())
    return createStringError("only a kernel can be a global symbol");
  Expected<Executable> Program = assemble(std::move(*M), *Object);
  if (!Program)
    return Program.takeError();

  Container C;
  // Mesa would run the other kernels wrongly, so it must not find them.
  for (KernelDescriptor &K : Program->Kernels)
    if (K.Needs == 0)
      C.Symbols.push_back(std::move(K.Symbol));
  if (!L.has(Layout::LocalBlockAlignment))
    for (SymbolRecord &Symbol : C.Symbols)
      for (ArgRecord &Arg : Symbol.Args)
        if (Arg.Type == ArgType::Local)
          Arg.TargetAlign = 4;
  C.Format = L;
  C.Printfs = std::move(Program->Printfs);
  RecordWriter Writer;
  Writer.map("ELF", ELF);
  std::string Code = Writer.take();
  C.Sections.push_back(
      {0, SectionType::Executable, static_cast<uint32_t>(ELF.size()), Code});

  std::string File = writeContainer(C);
  Expected<Container> Written = readContainer(File);
  if (!Written)
    return Written.takeError();
  size_t Field = (cantFail(findELF(*Written)).data() - File.data()) +
                 (Object->Metadata->data() - ELF.data()) + ChecksumOffset;
  support::endian::write32le(&File[Field], computeChecksum(File, Field));
  return File;
}
