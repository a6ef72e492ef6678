//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Reads and writes compiled objects and libraries.
//
//===----------------------------------------------------------------------===//

#include "Module.h"
#include "Metadata.h"
#include "RecordIO.h"

using namespace llvm;
using namespace llvm::clover;
using support::endian::read32le;

namespace {

/// The dwords of the wrapper. The first five are LLVM's.
enum WrapperField : uint8_t {
  Magic,
  Revision,
  Offset,
  Size,
  CPU,
  Version,
  Checksum,
  NumFields
};

constexpr uint32_t WrapperMagic = 0x0B17C0DE;
constexpr uint32_t WrapperBytes = NumFields * 4;

} // namespace

bool clover::isSPIRV(StringRef File) {
  return File.starts_with("\x03\x02\x23\x07");
}

bool clover::isBitcode(StringRef File) {
  return File.starts_with("BC\xC0\xDE");
}

static size_t checksumOffset(StringRef File, StringRef Wrapped) {
  return Wrapped.data() - File.data() + (Checksum * 4L);
}

Expected<StringRef> clover::readModule(StringRef File) {
  Expected<Container> C = readContainer(File);
  if (!C)
    return C.takeError();
  const SectionRecord &Section = C->Sections.front();
  if (Section.Type == SectionType::Executable)
    return createStringError("this is a finished executable; compile with "
                             "-c -flto to get an object that can be linked");
  StringRef Data = Section.Data;
  if (Section.Type > SectionType::Library || Section.Size != Data.size())
    return createStringError("the section is not a whole object or library");
  if (isBitcode(Data))
    return Data;

  auto Field = [&](WrapperField F) { return read32le(Data.data() + (F * 4L)); };
  if (Data.size() < WrapperBytes || Field(Magic) != WrapperMagic)
    return createStringError("the section does not hold bitcode");
  if (computeChecksum(File, checksumOffset(File, Data)) != Field(Checksum))
    return createStringError("the file is damaged: its checksum is wrong");
  if (Error E = checkVersion(Field(Version)))
    return std::move(E);
  return Data.drop_front(WrapperBytes);
}

Expected<BinaryKind> clover::identifyBinary(StringRef File) {
  if (isBitcode(File) && File.size() <= MaxBinaryBytes)
    return BinaryKind::SPIR;
  Expected<Container> C = readContainer(File);
  if (!C)
    return C.takeError();
  SectionType Type = C->Sections.front().Type;
  if (Type == SectionType::Executable)
    return BinaryKind::Executable;
  if (Error E = readModule(File).takeError())
    return std::move(E);
  return Type == SectionType::Library ? BinaryKind::Library
                                      : BinaryKind::Object;
}

std::string clover::wrapModule(StringRef Bitcode, SectionType Type, Layout L) {
  RecordWriter Writer;
  for (uint32_t Field : {WrapperMagic, 0U, WrapperBytes,
                         uint32_t(Bitcode.size()), 0U, MetadataVersion, 0U})
    Writer.map("wrapper", Field);
  std::string Data = Writer.take() + Bitcode.str();

  Container C;
  C.Format = L;
  C.Sections.push_back({0, Type, uint32_t(Data.size()), Data});
  std::string File = writeContainer(C);
  size_t Field =
      checksumOffset(File, cantFail(readContainer(File)).Sections.front().Data);
  support::endian::write32le(&File[Field], computeChecksum(File, Field));
  return File;
}
