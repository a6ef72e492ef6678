//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Reads and writes the file that serves several chips.
//
//===----------------------------------------------------------------------===//

#include "FatBinary.h"
#include "RecordIO.h"
#include "llvm/ADT/StringExtras.h"

namespace llvm::clover {

constexpr StringLiteral Mark = "r600 fam";
constexpr size_t FooterBytes = 8 + Mark.size();
constexpr size_t ChangeBytes = 5;
/// Far more than there are chips.
constexpr size_t MaxMembers = 64;

template <typename IO> static void mapFields(IO &Stream, FatBinary::Change &C) {
  Stream.map("offset of a change", C.Offset);
  Stream.map("value of a change", C.Value);
}

template <typename IO> static void mapFields(IO &Stream, FatBinary::Member &M) {
  Stream.map("chip", M.Chip);
  Stream.map("file number", M.File);
  Stream.mapList("change list", M.Changes);
}

bool FatBinary::isFatBinary(StringRef Bytes) {
  return Bytes.size() >= FooterBytes && Bytes.ends_with(Mark) &&
         Bytes.contains('\0');
}

Expected<FatBinary> FatBinary::read(StringRef Bytes) {
  if (!isFatBinary(Bytes))
    return createStringError("this is not a file for several chips");
  if (Error E = checkFileSize(Bytes.size()))
    return std::move(E);
  StringRef Body = Bytes.drop_back(FooterBytes);
  uint32_t FirstSize = support::endian::read32le(Body.end());
  if (computeChecksum(Bytes, Body.size() + 4) !=
          support::endian::read32le(Body.end() + 4) ||
      FirstSize > Body.size())
    return createStringError("the file is damaged: its checksum is wrong");

  FatBinary F;
  F.Files.push_back(Body.take_front(FirstSize));
  RecordReader Reader(Body.drop_front(FirstSize));
  Reader.mapList("file list", F.Files);
  Reader.mapList("chip list", F.Members);
  if (Error E = Reader.finish())
    return createStringError("after the first chip, " + toString(std::move(E)));
  auto IsSound = [&](const Member &M) {
    return M.File < F.Files.size() && all_of(M.Chip, isAlnum) &&
           all_of(
               M.Changes,
               [&](const Change &C) {
                 return C.Offset < F.Files[M.File].size();
               });
  };
  if (F.Members.empty() || F.Members.size() > MaxMembers ||
      !all_of(F.Members, IsSound))
    return createStringError("the file's list of chips is damaged");
  return std::move(F);
}

void FatBinary::add(StringRef Chip, StringRef Executable) {
  Member Best{Chip, uint32_t(Files.size()), {}};
  size_t Cost = Executable.size();
  for (auto [Index, File] : enumerate(Files)) {
    if (File.size() != Executable.size())
      continue;
    std::vector<Change> Changes;
    for (uint32_t Offset = 0; Offset != File.size(); ++Offset)
      if (File[Offset] != Executable[Offset])
        Changes.push_back({Offset, uint8_t(Executable[Offset])});
    if (Changes.size() * ChangeBytes < Cost) {
      Cost = Changes.size() * ChangeBytes;
      Best = {Chip, uint32_t(Index), std::move(Changes)};
    }
  }
  if (Best.File == Files.size())
    Files.push_back(Executable);
  Members.push_back(std::move(Best));
}

Expected<std::string> FatBinary::write() const {
  RecordWriter Writer;
  Writer.mapList("file list", ArrayRef(Files).drop_front());
  Writer.mapList("chip list", Members);
  Writer.map("size of the first", uint32_t(Files.front().size()));
  Writer.map("checksum", uint32_t(0));
  std::string Bytes = (Files.front() + Writer.take() + Mark).str();
  if (Error E = checkFileSize(Bytes.size()))
    return std::move(E);
  size_t Field = Bytes.size() - Mark.size() - 4;
  support::endian::write32le(&Bytes[Field], computeChecksum(Bytes, Field));
  return Bytes;
}

std::string FatBinary::extract(const Member &M) const {
  std::string Bytes = Files[M.File].str();
  for (const Change &C : M.Changes)
    Bytes[C.Offset] = char(C.Value);
  return Bytes;
}

std::string FatBinary::listChips() const {
  return join(map_range(Members, std::mem_fn(&Member::Chip)), ", ");
}

} // namespace llvm::clover
