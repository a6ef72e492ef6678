// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Reads DWARF's line table, and the files that it names.

#include "SourceLines.h"
#include "AMDGPUClover/Format/Executable.h"
#include "Tool.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace r600::tools {

SourceLines::SourceLines(StringRef Binary) {
  std::optional<clover::Container> Outer =
      expectedToOptional(clover::readContainer(Binary));
  Elf = MemoryBuffer::getMemBufferCopy(
      Outer ? expectedToOptional(clover::findELF(*Outer)).value_or("")
            : Binary);
  if (errorToBool(object::ObjectFile::createObjectFile(*Elf).moveInto(Object)))
    return;
  Dwarf = DWARFContext::create(*Object,
                               DWARFContext::ProcessDebugRelocations::Process,
                               nullptr, "", consumeError, consumeError);
  for (const object::SectionRef &Section : Object->sections())
    if (Section.isText())
      TextSection = Section.getIndex();
}

/// Gives each line of the file \p Name the number that the compiler gave it,
/// which `#line` changes.
static std::map<unsigned, std::string> numberLines(StringRef Text,
                                                   StringRef Name) {
  std::map<unsigned, std::string> Lines;
  Regex Marker("^# *(line)? *([0-9]+)( +\"(.*)\")?");
  Text.consume_front("\xEF\xBB\xBF");
  unsigned Number = 1;
  bool IsInFile = true;
  for (StringRef Each : split(Text, '\n')) {
    SmallVector<StringRef> Parts;
    if (Marker.match(Each.trim(), &Parts) && to_integer(Parts[2], Number, 10)) {
      if (!Parts[3].empty())
        IsInFile = sys::path::filename(Parts[4]) == Name;
      continue;
    }
    if (IsInFile)
      Lines[Number] = printable(Each.trim());
    ++Number;
  }
  return Lines;
}

std::optional<SourceLines::Line> SourceLines::find(uint64_t Address) {
  std::optional<DILineInfo> Found =
      Dwarf ? Dwarf->getLineInfoForAddress(
                  {Address, TextSection},
                  {DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath})
            : std::nullopt;
  if (!Found || Found->Line == 0)
    return std::nullopt;

  StringRef Name = sys::path::filename(Found->FileName);
  auto [File, IsNew] = Files.try_emplace(Found->FileName);
  if (IsNew) {
    std::string Text = Found->Source.value_or("").str();
    if (Text.empty() && sys::fs::is_regular_file(Found->FileName))
      if (auto OnDisk = MemoryBuffer::getFile(Found->FileName))
        Text = (*OnDisk)->getBuffer();
    File->second = numberLines(Text, Name);
  }
  return Line{printable(Name), Found->Line, File->second[Found->Line]};
}

} // namespace r600::tools
