// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// A card's buffer objects, and the domains that they are in, by the rules of
/// Linux's radeon_gem.c and radeon_object.c.

#ifndef R600_CLOVER_SIMULATOR_VGPU_HEAP_H
#define R600_CLOVER_SIMULATOR_VGPU_HEAP_H

#include "simulator/card/Memory.h"
#include <list>
#include <memory>
#include <radeon_drm.h>
#include <span>
#include <system_error>

namespace r600::vgpu {

/// Ends an ioctl with an error number.
inline void require(bool Condition, int Otherwise) {
  if (!Condition)
    throw std::system_error(Otherwise, std::generic_category());
}

struct Buffer {
  /// On the card, and in the file.
  uint64_t Address;
  std::span<uint8_t> Bytes;
  uint32_t InitialDomain;
  /// Moving changes nothing but these two.
  uint32_t Domain = RADEON_GEM_DOMAIN_CPU;
  std::list<Buffer *>::iterator InDomain = {};
  /// The last submission that used it.
  uint64_t Fence = 0;
};

/// Buffer objects are parts of one sparse file in memory. The program gets
/// descriptors of that file, so mmap, dup and close need no help.
class Heap {
public:
  /// Linux's default on these chips.
  static constexpr uint64_t GttBytes = 1 << 30;

  struct Use {
    std::shared_ptr<Buffer> Object;
    uint32_t Domains;
  };

  Heap(card::Memory &Mem, uint64_t VramBytes);

  int file() const { return File; }

  /// Returns a handle.
  uint32_t create(uint64_t Bytes, uint32_t Domains);
  const std::shared_ptr<Buffer> &find(uint32_t Handle) const;
  /// The buffer lives on in the submissions that have it.
  void close(uint32_t Handle);
  /// Finds room for all of them at once. Any other buffer may be evicted.
  void validate(std::span<const Use> Uses);

  const uint64_t VramBytes;

private:
  using BufferSet = std::set<const Buffer *>;
  struct Occupancy {
    /// The one that was used longest ago comes first.
    std::list<Buffer *> Residents;
    uint64_t UsedBytes = 0;
  };

  void move(Buffer &B, uint32_t Domain);
  bool place(Buffer &B, uint32_t Domain, const BufferSet &Reserved);

  card::Memory &Mem;
  int File;
  uint8_t *Mapping;
  std::map<uint32_t, std::shared_ptr<Buffer>> Buffers;
  std::map<uint32_t, Occupancy> Occupancies;
  uint32_t LastHandle = 0;
};

} // namespace r600::vgpu

#endif // R600_CLOVER_SIMULATOR_VGPU_HEAP_H
