// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Makes, places and evicts buffer objects.

#include "vgpu/Heap.h"
#include "AMDGPUClover/ISA/Support.h"
#include <algorithm>
#include <sys/mman.h>
#include <unistd.h>
#include <vector>

namespace r600::vgpu {

constexpr uint64_t FileBytes = 16ULL << 30;

Heap::Heap(card::Memory &Mem, uint64_t VramBytes)
    : VramBytes(VramBytes), Mem(Mem),
      File(memfd_create("clover-vgpu", MFD_CLOEXEC)) {
  bool IsSized = File >= 0 && ftruncate(File, FileBytes) == 0;
  void *Data = IsSized ? mmap(nullptr, FileBytes, PROT_READ | PROT_WRITE,
                              MAP_SHARED, File, 0)
                       : MAP_FAILED;
  require(Data != MAP_FAILED, errno);
  Mapping = static_cast<uint8_t *>(Data);
}

uint32_t Heap::create(uint64_t Bytes, uint32_t Domains) {
  require(Bytes != 0, EINVAL);
  // Linux moves buffers out of VRAM by way of GTT.
  require(Bytes <= GttBytes, ENOMEM);
  size_t Size = alignUp(Bytes, card::Memory::PageBytes);
  uint64_t Address = Mem.findRoom(Size);
  require(Address + Size <= FileBytes, ENOMEM);
  std::span Pages(Mapping + Address, Size);
  Mem.attachAt(Address, Pages);
  std::shared_ptr<Buffer> Made(
      new Buffer{Address, Pages, Domains}, [this](Buffer *B) {
        madvise(B->Bytes.data(), B->Bytes.size(), MADV_REMOVE);
        Mem.detach(B->Address);
        delete B;
      });
  place({Made, Domains}, {});
  Buffers[++LastHandle] = Made;
  return LastHandle;
}

const std::shared_ptr<Buffer> &Heap::find(uint32_t Handle) const {
  auto Found = Buffers.find(Handle);
  require(Found != Buffers.end(), ENOENT);
  return Found->second;
}

void Heap::close(uint32_t Handle) {
  require(Buffers.erase(Handle) != 0, EINVAL);
}

bool Heap::place(Buffer &B, uint32_t Domain, std::span<const Use> Reserved) {
  if (B.Domain == Domain)
    return true;
  uint64_t Capacity = Domain == RADEON_GEM_DOMAIN_VRAM ? VramBytes : GttBytes;
  uint64_t Needed = B.Bytes.size();
  std::vector<Buffer *> Evictable;
  for (const auto &[Handle, Other] : Buffers) {
    if (Other->Domain != Domain)
      continue;
    if (std::ranges::count(Reserved, Other, &Use::Object) != 0)
      Needed += Other->Bytes.size();
    else
      Evictable.push_back(Other.get());
  }
  if (Needed > Capacity)
    return false;
  // Those that were used last stay.
  std::ranges::sort(Evictable, std::greater(), &Buffer::Fence);
  for (Buffer *Other : Evictable)
    if ((Needed += Other->Bytes.size()) > Capacity)
      Other->Domain = RADEON_GEM_DOMAIN_CPU;
  B.Domain = Domain;
  return true;
}

/// What finds no room in VRAM goes to GTT, even if it did not ask for that.
void Heap::place(const Use &Wanted, std::span<const Use> Reserved) {
  require(((Wanted.Domains & RADEON_GEM_DOMAIN_VRAM) &&
           place(*Wanted.Object, RADEON_GEM_DOMAIN_VRAM, Reserved)) ||
              place(*Wanted.Object, RADEON_GEM_DOMAIN_GTT, Reserved),
          ENOMEM);
}

void Heap::validate(std::span<const Use> Uses) {
  for (const Use &Wanted : Uses) {
    require(!(Wanted.Domains & RADEON_GEM_DOMAIN_CPU), EINVAL);
    place(Wanted, Uses);
  }
}

} // namespace r600::vgpu
