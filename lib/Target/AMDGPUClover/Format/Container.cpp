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
#include "RecordIO.h"

namespace llvm::clover {

template <typename IO>
static void mapFields(IO &Stream, SectionRecord &Section) {
  Stream.map("section id", Section.ID);
  Stream.map("section type", Section.Type);
  Stream.map("section size", Section.Size);
  Stream.map("section data", Section.Data);
}

template <typename IO> static void mapFields(IO &Stream, Container &C) {
  Stream.mapList("kernel list", C.Symbols);
  Stream.mapList("section list", C.Sections);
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
  if (File.starts_with("BC\xC0\xDE"))
    return "this is LLVM bitcode; compile it with clang -target r600-clover";
  if (File.starts_with("\x03\x02\x23\x07"))
    return "this is a SPIR-V module, not a Clover binary";
  // The first count has a zero byte in any file within the size limit.
  if (File.size() >= 4 && !File.take_front(256).contains('\0'))
    return "this is text; compile source with clang -target r600-clover, or "
           "pass it to clCreateProgramWithSource";
  return nullptr;
}

Expected<Container> readContainer(StringRef File) {
  if (File.size() > MaxBinaryBytes)
    return createStringError("the file is over the limit of " +
                             Twine(MaxBinaryBytes >> 20) + " MiB");
  if (const char *Description = describeForeignFile(File))
    return createStringError(Description);

  Container C;
  RecordReader Reader(File);
  mapFields(Reader, C);
  if (Error E = Reader.finish())
    return std::move(E);
  return C;
}

std::string writeContainer(const Container &C) {
  RecordWriter Writer;
  mapFields(Writer, const_cast<Container &>(C));
  return Writer.take();
}

} // namespace llvm::clover
