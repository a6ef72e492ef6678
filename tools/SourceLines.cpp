// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Reads DWARF's line table, and the files that it names.

#include "SourceLines.h"
#include "AMDGPUClover/Format/Executable.h"
#include "Tool.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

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
    File->second = clover::numberLines(Text, Name);
  }
  return Line{printable(Name), Found->Line, File->second[Found->Line]};
}

} // namespace r600::tools
