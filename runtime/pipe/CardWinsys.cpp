// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Submits to the software card, through the checks that Linux would apply.

#include "card/Card.h"
#include "card/Settings.h"
#include "card/Submission.h"
#include "pipe/Winsys.h"
#include <sys/mman.h>

namespace r600::pipe {

namespace {

class CardBuffer final : public BufferObject {
public:
  CardBuffer(card::Memory &Mem, size_t Wanted, Domain Where) : Mem(Mem) {
    Size = alignUp(Wanted, card::Memory::PageBytes);
    void *Pages = mmap(nullptr, Size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (Pages == MAP_FAILED)
      throw std::bad_alloc();
    Bytes = static_cast<uint8_t *>(Pages);
    Data = Where == Domain::Vram ? nullptr : Bytes;
    Home = Where;
    Address = Mem.attach({Bytes, Size});
  }
  ~CardBuffer() override {
    Mem.detach(Address);
    munmap(Bytes, Size);
  }

  uint8_t *Bytes;
  uint64_t Address;

private:
  card::Memory &Mem;
};

class CardWinsys final : public Winsys {
public:
  explicit CardWinsys(const isa::Chip &C)
      : Card(C, card::Settings::readCardOptions()) {
    Info = {.Chip = &C,
            .IsSimulated = true,
            .ComputeUnits = C.Typical.Simds,
            .QuadPipes = card::countQuadPipes(C),
            .Clock = C.Typical.Megahertz,
            .TimerRate = card::TimerRate,
            .PoolBytes = MaxPoolBytes};
  }

  std::unique_ptr<BufferObject> createBuffer(size_t Bytes,
                                             Domain Where) override {
    return std::make_unique<CardBuffer>(Card.memory(), Bytes, Where);
  }

  void advise(const BufferObject &Buffer, size_t Offset, size_t Bytes,
              bool InUse) override {
    constexpr size_t Large = 4 << 20, Page = card::Memory::PageBytes;
    size_t First = alignUp(Offset, Page);
    if (Bytes >= Large)
      madvise(static_cast<const CardBuffer &>(Buffer).Bytes + First,
              ((Offset + Bytes) / Page * Page) - First,
              InUse ? MADV_HUGEPAGE : MADV_DONTNEED);
  }

  void submit(std::span<uint32_t> Stream,
              std::span<const BufferObject *const> Buffers) override {
    std::lock_guard Guard(Lock);
    Relocations.clear();
    for (const BufferObject *B : Buffers)
      Relocations.push_back(
          {static_cast<const CardBuffer *>(B)->Address, B->Size});
    card::checkAndRelocate(Stream, Relocations, Card.chip());
    Card.execute(Stream);
  }

  uint64_t readTimer() override { return card::readTimer(); }
  card::Options *cardOptions() override { return &Card.options(); }

private:
  std::mutex Lock;
  card::Card Card;
  std::vector<card::Relocation> Relocations;
};

} // namespace

std::unique_ptr<Winsys> openSoftwareCard(const isa::Chip &C) {
  return std::make_unique<CardWinsys>(C);
}

} // namespace r600::pipe
