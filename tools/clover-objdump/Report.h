// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What clover-objdump finds in a file.

#ifndef R600_CLOVER_TOOLS_CLOVER_OBJDUMP_REPORT_H
#define R600_CLOVER_TOOLS_CLOVER_OBJDUMP_REPORT_H

#include "AMDGPUClover/Format/Executable.h"
#include "AMDGPUClover/ISA/Disassembler.h"
#include "AMDGPUClover/ISA/Support.h"
#include "SourceLines.h"

namespace r600::tools {

struct KernelReport {
  llvm::clover::KernelDescriptor Info;
  std::vector<isa::ListingLine> Listing;
  std::vector<Fault> Faults;
  /// For each line of the listing.
  std::vector<std::optional<SourceLines::Line>> Sources = {};
  /// How many fit a SIMD, in the largest groups that the kernel can have.
  unsigned Wavefronts = 0, GroupItems = 0;
  const char *Limit = "";
};

struct Report {
  std::string Path;
  /// "executable", "object", "library" or "bare ELF".
  std::string Kind;
  std::string Layout;
  std::string Chip;
  unsigned Version = 0;
  std::vector<KernelReport> Kernels;
};

/// One argument record, with words for its numbers.
struct ArgumentRow {
  const llvm::clover::ArgRecord &Record;
  const llvm::clover::SourceArg *Source;
  uint64_t Offset;
  llvm::StringRef Type;
  llvm::StringRef Semantic;
};

std::vector<ArgumentRow>
describeArguments(const llvm::clover::KernelDescriptor &K);

/// Returns a report for each chip that the file is for.
llvm::Expected<std::vector<Report>> examine(llvm::StringRef Path,
                                            bool Disassemble);

void printText(const Report &R);
void printJson(llvm::ArrayRef<Report> Reports);

} // namespace r600::tools

#endif // R600_CLOVER_TOOLS_CLOVER_OBJDUMP_REPORT_H
