// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What the runtime recorded of a program's commands.

#ifndef R600_CLOVER_TOOLS_CLOVER_PROF_PROFILE_H
#define R600_CLOVER_TOOLS_CLOVER_PROF_PROFILE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/raw_ostream.h"
#include <map>

namespace r600::tools {

/// A launch or a transfer.
struct ProfiledCommand {
  std::string Name, Chip;
  int64_t Process = 0;
  double Nanoseconds = 0;
  /// Of a transfer.
  uint64_t Bytes = 0;

  // Of a launch.
  std::string Binary, Bound, Limit;
  double Wavefronts = 0, LdsStalled = 0, MovedBytes = 0, WantedBytes = 0,
         L1Hits = 0, L2Hits = 0;
  /// By the address in the binary's code.
  std::vector<std::pair<uint64_t, double>> Cycles;

  bool isLaunch() const { return !Binary.empty(); }
};

llvm::Expected<std::vector<ProfiledCommand>>
readProfile(llvm::StringRef Folder);
void printSummary(llvm::raw_ostream &OS,
                  llvm::ArrayRef<ProfiledCommand> Commands, unsigned Lines);
/// In the JSON of Chrome's traces, which Perfetto opens.
void printTimeline(llvm::raw_ostream &OS,
                   llvm::ArrayRef<ProfiledCommand> Commands);

} // namespace r600::tools

#endif // R600_CLOVER_TOOLS_CLOVER_PROF_PROFILE_H
