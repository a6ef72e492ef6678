// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The radeon kernel driver's ioctls, served by the software card.

#ifndef R600_CLOVER_SIMULATOR_VGPU_RADEONDEVICE_H
#define R600_CLOVER_SIMULATOR_VGPU_RADEONDEVICE_H

#include "simulator/card/Card.h"
#include "simulator/vgpu/Heap.h"
#include "simulator/vgpu/Ring.h"
#include "simulator/vgpu/Settings.h"
#include <span>

namespace r600::vgpu {

class RadeonDevice {
public:
  RadeonDevice(const Settings &Machine, unsigned Index);

  int open(int Flags) const;
  bool owns(int Fd) const;
  /// Returns 0 or an error number.
  int ioctl(unsigned long Request, void *Arguments);

private:
  using Chunks = std::map<uint32_t, std::span<const uint32_t>>;

  void answer(const drm_radeon_info &Query);
  void requestMemory();
  std::function<void()> prepare(Chunks &Parts, std::vector<Heap::Use> Uses);
  void log(std::span<const Heap::Use> Uses) const;
  void submit(const drm_radeon_cs &Request);
  void await(uint32_t Handle, std::unique_lock<std::mutex> &Guard);
  void serveCore(unsigned Number, void *Arguments);
  void serveRadeon(unsigned Command, void *Arguments,
                   std::unique_lock<std::mutex> &Guard);

  const Settings &Machine;
  const unsigned Index;
  card::Card Card;
  Ring Work;
  /// Guards all below.
  std::mutex Lock;
  Heap Memory;
  uint64_t Calls = 0, MemoryRequests = 0, Submissions = 0;
};

/// Runs a stream of the DMA ring, which names its buffers in order of use.
void runDmaRing(std::span<const uint32_t> Stream,
                std::span<const std::span<uint8_t>> Buffers);

} // namespace r600::vgpu

#endif // R600_CLOVER_SIMULATOR_VGPU_RADEONDEVICE_H
