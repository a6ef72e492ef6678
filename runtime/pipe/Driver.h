// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The r600 compute driver. It builds the stream that a real card would get,
/// whichever device runs it.

#ifndef R600_CLOVER_RUNTIME_PIPE_DRIVER_H
#define R600_CLOVER_RUNTIME_PIPE_DRIVER_H

#include "pipe/CommandStream.h"
#include "pipe/State.h"

namespace r600::pipe {

class Driver {
public:
  /// Opens the device that R600_CLOVER_DEVICE names. Throws an exception that
  /// says why it cannot.
  Driver();

  Winsys &winsys() { return *Device; }
  const DeviceInfo &info() const { return Device->Info; }
  Pool &pool() { return Memory; }

  /// Uploads the program as it is.
  std::unique_ptr<BufferObject> createComputeState(const ComputeState &State);

  /// Returns when the kernel has ended. Launches run one at a time.
  void launchGrid(const GridInfo &Grid);

private:
  struct Residency {
    /// The most that a shader engine holds at once.
    unsigned Wavefronts;
    uint32_t LdsBytes;
  };

  const BufferObject &reserve(std::unique_ptr<BufferObject> &Buffer,
                              size_t Bytes);
  Residency planResidency(const GridInfo &Grid) const;
  void emitComputeMode(const GridInfo &Grid);
  void emitFlush();
  void emitParameters(const GridInfo &Grid);
  void emitMemory(const GridInfo &Grid);
  void emitScratch(const GridInfo &Grid);
  void emitDispatch(const GridInfo &Grid);

  std::unique_ptr<Winsys> Device;
  Pool Memory;
  std::mutex Lock;
  CommandStream CS;
  std::unique_ptr<BufferObject> Parameters, Scratch, Returns;
};

} // namespace r600::pipe

#endif // R600_CLOVER_RUNTIME_PIPE_DRIVER_H
