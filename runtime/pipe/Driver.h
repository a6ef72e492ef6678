// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The r600 compute driver, for one card. A Batch builds the streams that a
/// real card would get, whichever device runs them.

#ifndef R600_CLOVER_RUNTIME_PIPE_DRIVER_H
#define R600_CLOVER_RUNTIME_PIPE_DRIVER_H

#include "pipe/ComputeProgram.h"

namespace r600::pipe {

class Driver {
public:
  explicit Driver(std::unique_ptr<Winsys> Opened)
      : Device(std::move(Opened)), Memory(*Device) {}

  Winsys &winsys() { return *Device; }
  const DeviceInfo &info() const { return Device->Info; }
  Pool &pool() { return Memory; }

  std::unique_ptr<ComputeProgram>
  createComputeState(const ComputeState &State) {
    return std::make_unique<ComputeProgram>(*Device, State);
  }

private:
  std::unique_ptr<Winsys> Device;
  Pool Memory;
};

} // namespace r600::pipe

#endif // R600_CLOVER_RUNTIME_PIPE_DRIVER_H
