// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The source lines of a binary that was compiled with -g.

#ifndef R600_CLOVER_TOOLS_SOURCELINES_H
#define R600_CLOVER_TOOLS_SOURCELINES_H

#include "llvm/DebugInfo/DIContext.h"
#include "llvm/Support/MemoryBuffer.h"
#include <map>

namespace r600::tools {

class SourceLines {
public:
  /// Takes a container or a bare ELF. One that it cannot read has no lines.
  explicit SourceLines(llvm::StringRef Binary);

  struct Line {
    std::string File;
    unsigned Number;
    /// Empty if the source is not at hand.
    std::string Text;

    std::string place() const { return File + ':' + std::to_string(Number); }
  };
  /// The innermost line that the program's own source has. \p Address counts
  /// from the start of the code.
  std::optional<Line> find(uint64_t Address);

private:
  std::unique_ptr<llvm::MemoryBuffer> Elf;
  std::unique_ptr<llvm::object::ObjectFile> Object;
  std::unique_ptr<llvm::DIContext> Dwarf;
  uint64_t TextSection = llvm::object::SectionedAddress::UndefSection;
  /// The lines of each file, by its path.
  std::map<std::string, std::map<unsigned, std::string>> Files;
};

} // namespace r600::tools

#endif // R600_CLOVER_TOOLS_SOURCELINES_H
