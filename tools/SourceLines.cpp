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

  auto [File, IsNew] = Files.try_emplace(Found->FileName);
  if (IsNew) {
    std::string Text = Found->Source.value_or("").str();
    if (Text.empty() && sys::fs::is_regular_file(Found->FileName))
      if (auto OnDisk = MemoryBuffer::getFile(Found->FileName))
        Text = (*OnDisk)->getBuffer();
    StringRef Rest = Text;
    Rest.consume_front("\xEF\xBB\xBF");
    for (StringRef Each : split(Rest, '\n'))
      File->second.push_back(printable(Each.trim()));
  }
  return Line{printable(sys::path::filename(Found->FileName)), Found->Line,
              Found->Line <= File->second.size() ? File->second[Found->Line - 1]
                                                 : ""};
}

} // namespace r600::tools
