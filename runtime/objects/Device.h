// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The one platform, and its devices.

#ifndef R600_CLOVER_RUNTIME_OBJECTS_DEVICE_H
#define R600_CLOVER_RUNTIME_OBJECTS_DEVICE_H

#include "common/Process.h"
#include "objects/Executor.h"

struct _cl_platform_id
    : r600::opencl::Object<_cl_platform_id, CL_INVALID_PLATFORM> {};

struct _cl_device_id : r600::opencl::Object<_cl_device_id, CL_INVALID_DEVICE> {
  _cl_device_id(std::unique_ptr<r600::pipe::Screen> Opened, unsigned Index)
      : Screen(std::move(Opened)), Index(Index) {}

  const r600::isa::Chip &chip() const { return *Info.Chip; }
  size_t maxAllocation() const { return Info.PoolBytes / 2; }

  const std::unique_ptr<r600::pipe::Screen> Screen;
  const r600::DeviceInfo &Info = Screen->info();
  /// Its place among all devices.
  const unsigned Index;
  r600::opencl::Executor Commands{*this};
};

namespace r600::opencl {

using Platform = _cl_platform_id;
using Device = _cl_device_id;
using DeviceList = std::vector<Device *>;

constexpr size_t MaxDevices = 31;
constexpr size_t MaxImageSide = 16384;
constexpr size_t MaxVolumeSide = 2048;
constexpr size_t MaxImageLayers = 2048;
constexpr size_t MaxImageBufferElements = 1 << 24;
constexpr size_t PrintfBufferBytes = 1 << 20;
constexpr cl_command_queue_properties QueueProperties =
    CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | CL_QUEUE_PROFILING_ENABLE;

// These are never destroyed: the application's exit handlers may still call us.

inline Platform &platform() {
  static auto *const Instance = new Platform;
  return *Instance;
}

/// The first call says on standard error why a device cannot be opened.
inline const DeviceList &allDevices() {
  static const DeviceList *const All = [] {
    auto *Found = new DeviceList;
    try {
      // A wrong value is to be reported now, and not by some later call.
      settings::Log.get();
      settings::Verify.get();
      for (auto &Screen : pipe::openScreens())
        if (Found->size() != MaxDevices)
          Found->push_back(new Device(std::move(Screen), Found->size()));
    } catch (const std::exception &E) {
      log(E.what(), /*IsUrgent=*/true);
    }
    return Found;
  }();
  return *All;
}

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_OBJECTS_DEVICE_H
