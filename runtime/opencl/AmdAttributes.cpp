// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The queries of cl_amd_device_attribute_query.

#include "AMDGPUClover/Format/Container.h"
#include "opencl/Device.h"
#include "timing/Machine.h"
#include <chrono>

namespace r600::opencl {

// AMD's headers have these two, and Khronos's do not.
constexpr cl_uint MaxRealTimeQueues = 0x404D, MaxRealTimeUnits = 0x404E;

static std::optional<cl_uint> findUint(const isa::Chip &C, cl_uint Name) {
  bool IsCayman = C.has(isa::Chip::Cayman);
  switch (Name) {
  case CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD:
  case CL_DEVICE_AVAILABLE_ASYNC_QUEUES_AMD:
    return 1;
  case CL_DEVICE_SIMD_WIDTH_AMD:
    return C.waveSize() / 4;
  case CL_DEVICE_SIMD_INSTRUCTION_WIDTH_AMD:
    return IsCayman ? 4 : 5;
  case CL_DEVICE_WAVEFRONT_WIDTH_AMD:
    return C.waveSize();
  // These two are those of a typical card.
  case CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD:
    return C.Typical.MemoryChannels;
  case CL_DEVICE_GLOBAL_MEM_CHANNEL_BANKS_AMD:
    return 16;
  case CL_DEVICE_GLOBAL_MEM_CHANNEL_BANK_WIDTH_AMD:
    return timing::InterleaveBytes;
  case CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD:
    return 32 << 10;
  case CL_DEVICE_LOCAL_MEM_BANKS_AMD:
    return C.Typical.LdsBanks;
  case CL_DEVICE_GFXIP_MAJOR_AMD:
    return IsCayman ? 5 : 4;
  case CL_DEVICE_GFXIP_MINOR_AMD:
  case CL_DEVICE_THREAD_TRACE_SUPPORTED_AMD:
  case MaxRealTimeQueues:
  case MaxRealTimeUnits:
    return 0;
  default:
    return std::nullopt;
  }
}

/// Khronos's headers have had this union only in some releases.
static std::vector<uint8_t> describeTopology(const pipe::DeviceInfo &Info) {
  constexpr uint8_t Pcie = 1;
  std::vector<uint8_t> Bytes(24);
  if (Info.PciPlace) {
    Bytes[0] = Pcie;
    std::ranges::copy(*Info.PciPlace, Bytes.end() - 3);
  }
  return Bytes;
}

bool getAmdAttribute(Device &D, cl_uint Name, Reply Out) {
  using namespace std::chrono;
  if (std::optional<cl_uint> Value = findUint(D.chip(), Name))
    return Out.as<cl_uint>(*Value), true;
  switch (Name) {
  case CL_DEVICE_PROFILING_TIMER_OFFSET_AMD:
    // Events have the times of the steady clock.
    Out.as<cl_ulong>(nanoseconds(system_clock::now().time_since_epoch() -
                                 steady_clock::now().time_since_epoch())
                         .count());
    return true;
  case CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_AMD:
  case CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD:
    return Out.as<size_t>(llvm::clover::MaxWorkGroupSize), true;
  case CL_DEVICE_PREFERRED_CONSTANT_BUFFER_SIZE_AMD:
    // Constant buffers are read through L1.
    return Out.as<size_t>(8 << 10), true;
  case CL_DEVICE_PCIE_ID_AMD:
    return Out.as<cl_uint>(D.Driver.info().PciId), true;
  case CL_DEVICE_TOPOLOGY_AMD:
    return Out.list(describeTopology(D.Driver.info())), true;
  case CL_DEVICE_BOARD_NAME_AMD:
    // The kernel's driver does not know the name on the box.
    Out.text(format("AMD Radeon (%s%s)", D.chip().Name,
                    D.Driver.info().IsSimulated ? ", simulated" : ""));
    return true;
  case CL_DEVICE_GLOBAL_FREE_MEMORY_AMD: {
    auto [Total, Largest] = D.Driver.pool().freeBytes();
    return Out.list(std::vector{Total >> 10, Largest >> 10}), true;
  }
  default:
    return false;
  }
}

} // namespace r600::opencl
