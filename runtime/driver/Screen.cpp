// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Makes the driver's objects.

#include "driver/Screen.h"
#include "driver/Batch.h"

namespace r600::driver {

std::unique_ptr<pipe::Resource> Screen::createResource(size_t Bytes) {
  return std::make_unique<Resource>(Memory, Bytes);
}

std::unique_ptr<pipe::Resource> Screen::createStaging(size_t Bytes) {
  return std::make_unique<Resource>(Device->createBuffer(Bytes, Domain::Gtt));
}

std::unique_ptr<pipe::ComputeProgram>
Screen::createComputeState(const pipe::ComputeState &State) {
  if (State.IrType != pipe::PIPE_SHADER_IR_BINARY)
    throw DeviceError(DeviceError::BadProgram,
                      "the driver has no compiler, and takes only binaries");
  auto File = llvm::clover::readExecutable(State.Program);
  if (!File)
    throw DeviceError(DeviceError::BadProgram, toString(File.takeError()));
  return std::make_unique<Program>(*Device, std::move(*File), State.Program);
}

std::unique_ptr<pipe::Context> Screen::createContext() {
  return std::make_unique<Batch>(*this);
}

} // namespace r600::driver

std::vector<std::unique_ptr<r600::pipe::Screen>> r600::pipe::openScreens() {
  std::vector<std::unique_ptr<Screen>> Screens;
  for (auto &Device : winsys::openDevices())
    Screens.push_back(std::make_unique<driver::Screen>(std::move(Device)));
  return Screens;
}
