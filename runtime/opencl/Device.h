// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The one platform, and its devices.

#ifndef R600_CLOVER_RUNTIME_OPENCL_DEVICE_H
#define R600_CLOVER_RUNTIME_OPENCL_DEVICE_H

#include "opencl/Entry.h"
#include "opencl/Executor.h"

struct _cl_platform_id
    : r600::opencl::Object<_cl_platform_id, CL_INVALID_PLATFORM> {};

struct _cl_device_id : r600::opencl::Object<_cl_device_id, CL_INVALID_DEVICE> {
  _cl_device_id(std::unique_ptr<r600::pipe::Winsys> Opened, unsigned Index)
      : Driver(std::move(Opened)), Index(Index) {}

  const r600::isa::Chip &chip() const { return *Driver.info().Chip; }
  size_t maxAllocation() const { return Driver.info().PoolBytes / 2; }

  r600::pipe::Driver Driver;
  /// Its place among all devices.
  const unsigned Index;
  r600::opencl::Executor Commands{*this, Driver};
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

Platform &platform();

/// The first call says on standard error why a device cannot be opened.
const DeviceList &allDevices();
/// Throws CL_DEVICE_NOT_FOUND if none has one of the types.
DeviceList devicesOfType(cl_device_type Types);
/// Checks a part of \p Among. One that is absent stands for all of it.
DeviceList chooseDevices(cl_uint Count, const cl_device_id *List,
                         const DeviceList &Among);

void getPlatformInfo(Platform &P, cl_uint Name, Reply Out);
void getDeviceInfo(Device &D, cl_uint Name, Reply Out);
/// Returns whether \p Name is one of cl_amd_device_attribute_query.
bool getAmdAttribute(Device &D, cl_uint Name, Reply Out);

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_OPENCL_DEVICE_H
