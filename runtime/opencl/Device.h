// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The one platform, and its one device.

#ifndef R600_CLOVER_RUNTIME_OPENCL_DEVICE_H
#define R600_CLOVER_RUNTIME_OPENCL_DEVICE_H

#include "opencl/Entry.h"
#include "pipe/Driver.h"

struct _cl_platform_id
    : r600::opencl::Object<_cl_platform_id, CL_INVALID_PLATFORM> {};

struct _cl_device_id : r600::opencl::Object<_cl_device_id, CL_INVALID_DEVICE> {
  r600::pipe::Driver Driver;

  const r600::isa::Chip &chip() const { return *Driver.info().Chip; }
  size_t maxAllocation() const { return Driver.info().PoolBytes / 2; }
  size_t localBytes() const { return size_t(chip().maxLdsDwords()) * 4; }
};

namespace r600::opencl {

using Platform = _cl_platform_id;
using Device = _cl_device_id;

constexpr size_t MaxImageSide = 16384;
constexpr size_t MaxVolumeSide = 2048;
constexpr size_t MaxImageLayers = 2048;
constexpr size_t MaxImageBufferElements = 1 << 24;
constexpr size_t PrintfBufferBytes = 1 << 20;

Platform &platform();

/// Null if it cannot be opened; the first call says why on standard error.
Device *findDevice();
/// For callers that hold an object, which proves that there is a device.
inline Device &device() { return *findDevice(); }

/// Throws CL_DEVICE_NOT_FOUND unless the device has one of the types.
Device &deviceOfType(cl_device_type Types);
/// Checks a list of devices, which may be absent.
void checkDevices(cl_uint Count, const cl_device_id *List);

void getPlatformInfo(Platform &P, cl_uint Name, Reply Out);
void getDeviceInfo(Device &D, cl_uint Name, Reply Out);

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_OPENCL_DEVICE_H
