//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// When each dword of the registers, or of scratch memory, is taken.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_PASSES_CLOVEROCCUPANCY_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_PASSES_CLOVEROCCUPANCY_H

#include "AMDGPUClover/CodeGen/Analysis/CloverLiveness.h"
#include <map>

namespace llvm::clover {

class Occupancy {
public:
  bool isFree(unsigned Location, unsigned Channel, const LiveRange &Range) {
    Dword &D = at(Location, Channel);
    if (Range.front().Start >= D.Hint.first &&
        Range.front().Start < D.Hint.second)
      return false;
    for (const Segment &S : Range) {
      auto After = D.Taken.lower_bound(S.End);
      if (After != D.Taken.begin() && std::prev(After)->second > S.Start) {
        D.Hint = *std::prev(After);
        return false;
      }
    }
    return true;
  }

  void take(unsigned Location, unsigned Channel, const LiveRange &Range) {
    for (const Segment &S : Range)
      at(Location, Channel).Taken[S.Start] = S.End;
  }

private:
  struct Dword {
    /// The end of each segment, by its start.
    std::map<unsigned, unsigned> Taken;
    /// The segment that was last in the way, as it likely will be again.
    std::pair<unsigned, unsigned> Hint;
  };

  Dword &at(unsigned Location, unsigned Channel) {
    if (Location >= Dwords.size())
      Dwords.resize(Location + 1);
    return Dwords[Location][Channel];
  }

  std::vector<std::array<Dword, NumChannels>> Dwords;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_CODEGEN_PASSES_CLOVEROCCUPANCY_H
