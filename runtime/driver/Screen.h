// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The r600 compute driver, for one device. It builds the same streams whatever
/// its winsys is.

#ifndef R600_CLOVER_RUNTIME_DRIVER_SCREEN_H
#define R600_CLOVER_RUNTIME_DRIVER_SCREEN_H

#include "driver/Pool.h"
#include "pipe/Screen.h"

namespace r600::driver {

class Screen final : public pipe::Screen {
public:
  explicit Screen(std::unique_ptr<Winsys> Opened) : Device(std::move(Opened)) {}

  const DeviceInfo &info() const override { return Device->Info; }
  Debugging debugging() const override { return Device->debugging(); }
  size_t freeBytes() const override { return Memory.freeBytes(); }
  std::unique_ptr<pipe::Resource> createResource(size_t Bytes) override;
  std::unique_ptr<pipe::Resource> createStaging(size_t Bytes) override;
  std::unique_ptr<pipe::ComputeProgram>
  createComputeState(const pipe::ComputeState &State) override;
  std::unique_ptr<pipe::Context> createContext() override;

  const std::unique_ptr<Winsys> Device;
  Pool Memory{*Device};
};

} // namespace r600::driver

#endif // R600_CLOVER_RUNTIME_DRIVER_SCREEN_H
