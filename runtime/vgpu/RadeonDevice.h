// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The radeon kernel driver's ioctls, served by the software card.

#ifndef R600_CLOVER_RUNTIME_VGPU_RADEONDEVICE_H
#define R600_CLOVER_RUNTIME_VGPU_RADEONDEVICE_H

#include "card/Card.h"
#include <radeon_drm.h>

namespace r600::vgpu {

/// Buffer objects are parts of one sparse file in memory. The program gets
/// descriptors of that file, so mmap, dup and close need no help.
class RadeonDevice {
public:
  explicit RadeonDevice(const isa::Chip &C);

  int open(int Flags) const;
  bool owns(int Fd) const;
  /// Returns 0 or an error number.
  int ioctl(unsigned long Request, void *Arguments);

private:
  struct Buffer {
    uint64_t Address;
    std::span<uint8_t> Bytes;
    uint32_t Domain;
  };

  Buffer &find(uint32_t Handle);
  void answer(const drm_radeon_info &Query) const;
  void create(drm_radeon_gem_create &Request);
  void destroy(uint32_t Handle);
  void submit(const drm_radeon_cs &Request);
  void serveCore(unsigned Number, void *Arguments);
  void serveRadeon(unsigned Command, void *Arguments);

  card::Card Card;
  int File;
  uint8_t *Mapping;
  std::mutex Lock;
  std::map<uint32_t, Buffer> Buffers;
  uint32_t LastHandle = 0;
};

/// Runs a stream of the DMA ring, which names its buffers in order of use.
void runDmaRing(std::span<const uint32_t> Stream,
                std::span<const std::span<uint8_t>> Buffers);

} // namespace r600::vgpu

#endif // R600_CLOVER_RUNTIME_VGPU_RADEONDEVICE_H
