// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Loads the simulator's library, which must be of the same build.

#include "common/Process.h"
#include "winsys/Winsys.h"

namespace r600::winsys {

std::unique_ptr<Winsys> openSimulator(const isa::Chip &C) {
  std::string Path = findInstallation() / "lib/libr600clover-simulator.so";
  void *Library = dlopen(Path.c_str(), RTLD_LAZY | RTLD_LOCAL);
  void *Open = Library ? dlsym(Library, "r600CloverOpenSimulator") : nullptr;
  if (!Open)
    throw DeviceError(DeviceError::Unavailable,
                      format("the software card is not installed; the package "
                             "r600-clover-simulator has it, and "
                             "r600-clover-toolchain adds the compiler (%s)",
                             dlerror()));
  return std::unique_ptr<Winsys>(
      reinterpret_cast<Winsys *(*)(const isa::Chip *)>(Open)(&C));
}

} // namespace r600::winsys
