// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Submits to the software card, through the checks that Linux would apply.

#include "card/Card.h"
#include "card/Submission.h"
#include "pipe/Winsys.h"
#include <sys/mman.h>

namespace r600::pipe {

namespace {

class CardBuffer final : public BufferObject {
public:
  CardBuffer(card::Memory &Mem, size_t Size) : Mem(Mem) {
    Size = alignUp(Size, card::Memory::PageBytes);
    void *Data = mmap(nullptr, Size, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (Data == MAP_FAILED)
      throw std::bad_alloc();
    Bytes = {static_cast<uint8_t *>(Data), Size};
    Address = Mem.attach(Bytes);
  }
  ~CardBuffer() override {
    Mem.detach(Address);
    munmap(Bytes.data(), Bytes.size());
  }

  uint64_t Address;

private:
  card::Memory &Mem;
};

class CardWinsys final : public Winsys {
public:
  explicit CardWinsys(const isa::Chip &C)
      : Card(C, card::Options::fromEnvironment()) {
    Info.Chip = &C;
    Info.IsSimulated = true;
    Info.ComputeUnits = Card.options().threads();
    // Addresses with the top bit set are for constant tables.
    Info.PoolBytes = size_t(1) << 31;
  }

  std::unique_ptr<BufferObject> createBuffer(size_t Bytes) override {
    return std::make_unique<CardBuffer>(Card.memory(), Bytes);
  }

  void advise(std::span<uint8_t> Range, bool InUse) override {
    constexpr size_t Large = 4 << 20;
    if (Range.size() >= Large)
      madvise(Range.data(), Range.size(),
              InUse ? MADV_HUGEPAGE : MADV_DONTNEED);
  }

  void submit(std::span<uint32_t> Stream,
              std::span<const BufferObject *const> Buffers) override {
    Relocations.clear();
    for (const BufferObject *B : Buffers)
      Relocations.push_back(
          {static_cast<const CardBuffer *>(B)->Address, B->Bytes.size()});
    card::checkAndRelocate(Stream, Relocations, Card.chip());
    Card.execute(Stream);
  }

  card::Options *cardOptions() override { return &Card.options(); }

private:
  card::Card Card;
  std::vector<card::Relocation> Relocations;
};

} // namespace

std::unique_ptr<Winsys> openSoftwareCard(const isa::Chip &C) {
  return std::make_unique<CardWinsys>(C);
}

} // namespace r600::pipe
