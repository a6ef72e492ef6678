//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Reads and writes the outer records of a Clover binary.
//
//===----------------------------------------------------------------------===//

#include "Container.h"
#include "FatBinary.h"
#include "Module.h"
#include "RecordIO.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CRC.h"

namespace llvm::clover {

template <typename IO>
static void mapFields(IO &Stream, SectionRecord &Section) {
  Stream.map("section id", Section.ID);
  Stream.map("section type", Section.Type);
  Stream.map("section size", Section.Size);
  Stream.map("section data", Section.Data);
}

template <typename IO> static void mapFields(IO &Stream, Container &C) {
  Stream.Format = C.Format;
  Stream.mapList("kernel list", C.Symbols);
  Stream.mapList("section list", C.Sections);
  if (!C.Format.has(Layout::PrintfRecords))
    return;
  Stream.mapList("printf list", C.Printfs);
  Stream.map("printf flag", C.StringsInBuffer);
}

/// Names the files that people pass by mistake, and says what to do instead.
static const char *describeForeignFile(StringRef File) {
  if (File.empty())
    return "the file is empty";
  if (File.starts_with("\177ELF"))
    return "this is a bare ELF file; compile with -target r600-clover to get "
           "a Clover binary";
  if (isBitcode(File))
    return "this is LLVM bitcode; compile it with clang -target r600-clover";
  if (isSPIRV(File))
    return "this is a SPIR-V module; compile it with clang -target "
           "r600-clover, "
           "or pass it to clCreateProgramWithIL";
  if (FatBinary::isFatBinary(File))
    return "this is a finished executable for several chips";
  // The first count has a zero byte in any file within the size limit.
  if (File.size() >= 4 && !File.take_front(256).contains('\0'))
    return "this is text; compile source with clang -target r600-clover (and "
           "-x cl, if its name does not end in .cl), or "
           "pass it to clCreateProgramWithSource";
  return nullptr;
}

static Expected<Container> readAs(StringRef File, Layout L) {
  Container C;
  C.Format = L;
  RecordReader Reader(File);
  mapFields(Reader, C);
  if (Error E = Reader.finish())
    return std::move(E);
  if (C.Sections.size() != 1)
    return createStringError("the file has " + Twine(C.Sections.size()) +
                             " sections, not one");
  return C;
}

Error checkFileSize(size_t Bytes) {
  if (Bytes <= MaxBinaryBytes)
    return Error::success();
  return createStringError("the file is over the limit of " +
                           Twine(MaxBinaryBytes >> 20) + " MiB");
}

Expected<Container> readContainer(StringRef File) {
  if (Error E = checkFileSize(File.size()))
    return std::move(E);
  if (const char *Description = describeForeignFile(File))
    return createStringError(Description);

  Expected<Container> Newest = readAs(File, {});
  if (Newest)
    return Newest;
  for (unsigned Release : {Layout::Newest, Layout::PrintfRecords,
                           Layout::SymbolAttributes, Layout::Oldest})
    for (unsigned HostWordBytes : {8, 4})
      if (auto C = expectedToOptional(readAs(File, {Release, HostWordBytes}))) {
        consumeError(Newest.takeError());
        return std::move(*C);
      }
  return Newest;
}

uint32_t computeChecksum(StringRef File, size_t Field) {
  const uint8_t Zero[4] = {};
  uint32_t CRC = crc32(arrayRefFromStringRef(File.take_front(Field)));
  CRC = crc32(CRC, Zero);
  return crc32(CRC, arrayRefFromStringRef(File.drop_front(Field + 4)));
}

std::string writeContainer(const Container &C) {
  RecordWriter Writer;
  mapFields(Writer, const_cast<Container &>(C));
  return Writer.take();
}

} // namespace llvm::clover
