// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The queries of cl_amd_device_attribute_query.

#include "AMDGPUClover/Format/Container.h"
#include "api/Entry.h"
#include <chrono>

namespace r600::opencl {

// AMD's headers have these two, and Khronos's do not.
constexpr cl_uint MaxRealTimeQueues = 0x404D, MaxRealTimeUnits = 0x404E;

static void describeChip(const isa::Chip &C, Query &Ask) {
  bool IsCayman = C.has(isa::Chip::Cayman);
  Ask.on(CL_DEVICE_SIMD_PER_COMPUTE_UNIT_AMD).as<cl_uint>(1);
  Ask.on(CL_DEVICE_AVAILABLE_ASYNC_QUEUES_AMD).as<cl_uint>(1);
  Ask.on(CL_DEVICE_SIMD_WIDTH_AMD).as<cl_uint>(C.waveSize() / 4);
  Ask.on(CL_DEVICE_SIMD_INSTRUCTION_WIDTH_AMD).as<cl_uint>(IsCayman ? 4 : 5);
  Ask.on(CL_DEVICE_WAVEFRONT_WIDTH_AMD).as<cl_uint>(C.waveSize());
  // These two are those of a typical card.
  Ask.on(CL_DEVICE_GLOBAL_MEM_CHANNELS_AMD)
      .as<cl_uint>(C.Typical.MemoryChannels);
  Ask.on(CL_DEVICE_GLOBAL_MEM_CHANNEL_BANKS_AMD).as<cl_uint>(16);
  Ask.on(CL_DEVICE_GLOBAL_MEM_CHANNEL_BANK_WIDTH_AMD)
      .as<cl_uint>(InterleaveBytes);
  Ask.on(CL_DEVICE_LOCAL_MEM_SIZE_PER_COMPUTE_UNIT_AMD).as<cl_uint>(32 << 10);
  Ask.on(CL_DEVICE_LOCAL_MEM_BANKS_AMD).as<cl_uint>(C.Typical.LdsBanks);
  Ask.on(CL_DEVICE_GFXIP_MAJOR_AMD).as<cl_uint>(IsCayman ? 5 : 4);
  Ask.on(CL_DEVICE_GFXIP_MINOR_AMD).as<cl_uint>(0);
  Ask.on(CL_DEVICE_THREAD_TRACE_SUPPORTED_AMD).as<cl_uint>(0);
  Ask.on(MaxRealTimeQueues).as<cl_uint>(0);
  Ask.on(MaxRealTimeUnits).as<cl_uint>(0);
}

/// Khronos's headers have had this union only in some releases.
static std::vector<uint8_t> describeTopology(const DeviceInfo &Info) {
  constexpr uint8_t Pcie = 1;
  std::vector<uint8_t> Bytes(24);
  if (Info.PciPlace) {
    Bytes[0] = Pcie;
    std::ranges::copy(*Info.PciPlace, Bytes.end() - 3);
  }
  return Bytes;
}

void getAmdAttribute(Device &D, Query &Ask) {
  using namespace std::chrono;
  describeChip(D.chip(), Ask);
  // Events have the times of the steady clock.
  Ask.on(CL_DEVICE_PROFILING_TIMER_OFFSET_AMD)
      .as<cl_ulong>(nanoseconds(system_clock::now().time_since_epoch() -
                                steady_clock::now().time_since_epoch())
                        .count());
  Ask.on(CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_AMD)
      .as<size_t>(llvm::clover::MaxWorkGroupSize);
  Ask.on(CL_DEVICE_MAX_WORK_GROUP_SIZE_AMD)
      .as<size_t>(llvm::clover::MaxWorkGroupSize);
  // Constant buffers are read through L1.
  Ask.on(CL_DEVICE_PREFERRED_CONSTANT_BUFFER_SIZE_AMD).as<size_t>(L1Bytes);
  Ask.on(CL_DEVICE_PCIE_ID_AMD).as<cl_uint>(D.Info.PciId);
  Ask.on(CL_DEVICE_TOPOLOGY_AMD).list(describeTopology(D.Info));
  // The kernel's driver does not know the name on the box.
  Ask.on(CL_DEVICE_BOARD_NAME_AMD)
      .text(format("AMD Radeon (%s)%s", D.chip().Name, D.Info.Remark));
  // In all, and in one piece.
  Ask.on(CL_DEVICE_GLOBAL_FREE_MEMORY_AMD)
      .list(std::vector<size_t>(2, D.Screen->freeBytes() >> 10));
}

} // namespace r600::opencl
