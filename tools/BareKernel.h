// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Launches machine code that has no binary around it, for the self-test and
/// the unit tests.

#ifndef R600_CLOVER_TOOLS_BAREKERNEL_H
#define R600_CLOVER_TOOLS_BAREKERNEL_H

#include "Assembler.h"
#include "driver/Batch.h"

namespace r600::tools {

class BareKernel {
public:
  explicit BareKernel(driver::Screen &On) : On(On) {
    Info.Resources.GPRs = 2;
    Grid.Kernel = &Info;
    Grid.IsShort = true;
  }

  /// Adds a buffer that it may read and write, and returns its address.
  uint32_t bind(pipe::Context &Work, pipe::Resource &Buffer) {
    using namespace llvm::clover;
    Grid.Bindings.push_back(
        {&Buffer, 0, Buffer.Bytes, BufferWritten | BufferReadLate});
    Work.makeResident(Buffer);
    return On.Memory.locate(static_cast<driver::Resource *>(&Buffer)).Offset;
  }

  void load(const std::vector<uint8_t> &Code) {
    llvm::clover::Executable File;
    File.Chip = On.info().Chip->CodeName;
    File.Text.assign(Code.begin(), Code.end());
    Grid.Program = &Loaded.emplace(*On.Device, std::move(File), "");
  }

  void launch(pipe::Context &Work) {
    Progress.NextGroup = 0;
    while (!Work.launchGrid(Grid, Progress))
      Work.finish();
  }

  /// Throws the Fault for which the device has stopped a launch, if any.
  void finish(pipe::Context &Work) {
    Work.finish();
    if (std::optional<Fault> F = std::exchange(Progress.Failure, {}))
      throw Fault(*F);
  }

  llvm::clover::KernelDescriptor Info;
  pipe::GridInfo Grid;

private:
  driver::Screen &On;
  std::optional<driver::Program> Loaded;
  pipe::GridProgress Progress;
};

} // namespace r600::tools

#endif // R600_CLOVER_TOOLS_BAREKERNEL_H
