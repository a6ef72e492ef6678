// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Names the parts of a launch as its author knows them.

#include "simulator/card/Launch.h"
#include "AMDGPUClover/Format/Executable.h"

namespace r600::card {

std::string Launch::kernelName() const {
  return Settings->Launched ? Settings->Launched->Symbol.Name : "";
}

std::string Launch::describeBuffer(const Buffer &B) const {
  const llvm::clover::KernelDescriptor *K = Settings->Launched;
  if (K && B.Argument < K->SourceArgs.size())
    return "'" + K->SourceArgs[B.Argument].Name + "'";
  return B.Argument == pm4::buffer_list::Argument.max()
             ? "a buffer of the runtime"
             : format("argument %u", B.Argument);
}

std::string Launch::describeItem(uint64_t Group, uint64_t ItemInGroup) const {
  std::array<uint64_t, 3> Id;
  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    Id[Axis] = (Group % Groups[Axis] * GroupSize[Axis]) +
               (ItemInGroup % GroupSize[Axis]);
    Group /= Groups[Axis];
    ItemInGroup /= GroupSize[Axis];
  }
  return format("work-item (%lu,%lu,%lu)", Id[0], Id[1], Id[2]);
}

std::string Launch::describeItem(const Wave &W, unsigned Lane) const {
  return describeItem(W.IndexInLaunch / wavesPerGroup(),
                      (W.IndexInGroup * WaveSize) + Lane);
}

} // namespace r600::card
