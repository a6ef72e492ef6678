// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Makes, places and evicts buffer objects.

#include "simulator/vgpu/Heap.h"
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
  std::span<uint8_t> Pages;
  uint64_t Address = Mem.attach(Size, [&](uint64_t Chosen) {
    require(Chosen + Size <= FileBytes, ENOMEM);
    Pages = {Mapping + Chosen, Size};
    return Pages.data();
  });
  std::shared_ptr<Buffer> Made(
      new Buffer{Address, Pages, Domains}, [this](Buffer *B) {
        madvise(B->Bytes.data(), B->Bytes.size(), MADV_REMOVE);
        Mem.detach(B->Address);
        delete B;
      });
  const Use First{Made, Domains & ~RADEON_GEM_DOMAIN_CPU};
  validate({&First, 1});
  Buffers[++LastHandle] = Made;
  return LastHandle;
}

const std::shared_ptr<Buffer> &Heap::find(uint32_t Handle) const {
  auto Found = Buffers.find(Handle);
  require(Found != Buffers.end(), ENOENT);
  return Found->second;
}

void Heap::close(uint32_t Handle) {
  require(Buffers.contains(Handle), EINVAL);
  move(*Buffers.extract(Handle).mapped(), RADEON_GEM_DOMAIN_CPU);
}

void Heap::move(Buffer &B, uint32_t Domain) {
  if (B.Domain != RADEON_GEM_DOMAIN_CPU) {
    Occupancies[B.Domain].Residents.erase(B.InDomain);
    Occupancies[B.Domain].UsedBytes -= B.Bytes.size();
  }
  B.Domain = Domain;
  if (Domain == RADEON_GEM_DOMAIN_CPU)
    return;
  Occupancy &To = Occupancies[Domain];
  B.InDomain = To.Residents.insert(To.Residents.end(), &B);
  To.UsedBytes += B.Bytes.size();
}

bool Heap::place(Buffer &B, uint32_t Domain, const BufferSet &Reserved) {
  uint64_t Capacity = Domain == RADEON_GEM_DOMAIN_VRAM ? VramBytes : GttBytes;
  Occupancy &To = Occupancies[Domain];
  uint64_t Needed = To.UsedBytes + (B.Domain == Domain ? 0 : B.Bytes.size());
  std::vector<Buffer *> Evicted;
  for (auto Next = To.Residents.begin(); Needed > Capacity; ++Next) {
    if (Next == To.Residents.end())
      return false;
    if (!Reserved.contains(*Next)) {
      Evicted.push_back(*Next);
      Needed -= (*Next)->Bytes.size();
    }
  }
  for (Buffer *Other : Evicted)
    move(*Other, RADEON_GEM_DOMAIN_CPU);
  move(B, Domain);
  return true;
}

void Heap::validate(std::span<const Use> Uses) {
  BufferSet Reserved;
  for (const Use &Wanted : Uses)
    Reserved.insert(Wanted.Object.get());
  for (const auto &[Object, Wanted] : Uses) {
    require(!(Wanted & RADEON_GEM_DOMAIN_CPU), EINVAL);
    // What finds no room in VRAM goes to GTT, even if it did not ask for that.
    bool IsInVram = (Wanted & RADEON_GEM_DOMAIN_VRAM) &&
                    place(*Object, RADEON_GEM_DOMAIN_VRAM, Reserved);
    require(IsInVram || place(*Object, RADEON_GEM_DOMAIN_GTT, Reserved),
            ENOMEM);
  }
}

} // namespace r600::vgpu
