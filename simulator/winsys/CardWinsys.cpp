// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Keeps buffers in the host's memory, and tells each launch of its own fault.

#include "simulator/winsys/CardWinsys.h"
#include <sys/mman.h>

namespace r600::card {

using namespace winsys;

namespace {

class CardBuffer final : public BufferObject {
public:
  CardBuffer(Memory &Mem, size_t Wanted, Domain Where) : Mem(Mem) {
    Size = alignUp(Wanted, Memory::PageBytes);
    void *Pages = mmap(nullptr, Size, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (Pages == MAP_FAILED)
      throw DeviceError(DeviceError::OutOfMemory,
                        "the card has run out of memory");
    Bytes = static_cast<uint8_t *>(Pages);
    Data = Where == Domain::Vram ? nullptr : Bytes;
    Home = Where;
    Address = Mem.attach({Bytes, Size});
    // A small program should not pay for clearing a huge page.
    if (constexpr size_t Small = 1 << 20; Size > Small)
      madvise(Bytes + Small, Size - Small, MADV_HUGEPAGE);
  }
  ~CardBuffer() override {
    Mem.detach(Address);
    munmap(Bytes, Size);
  }

  uint8_t *Bytes;
  uint64_t Address;

private:
  Memory &Mem;
};

} // namespace

CardWinsys::CardWinsys(const isa::Chip &C)
    : Device(C, Options::fromSettings()) {
  Info = {.Chip = &C,
          .Remark = Device.options().Probe ? " (simulated, checking)"
                                           : " (simulated)",
          .ComputeUnits = C.Typical.Simds,
          .QuadPipes = countQuadPipes(C),
          .Megahertz = C.Typical.Megahertz,
          .TimerKilohertz = TimerRate,
          .PoolBytes = MaxPoolBytes,
          .ChecksCode = true};
  if (std::string Folder = settings::Profile.get(); !Folder.empty())
    Records.emplace(Folder, C);
}

std::unique_ptr<BufferObject> CardWinsys::createBuffer(size_t Bytes,
                                                       Domain Where) {
  return std::make_unique<CardBuffer>(Device.memory(), Bytes, Where);
}

Debugging CardWinsys::debugging() const {
  const Options &O = Device.options();
  return {.WantsWholeLaunches = Records || O.Check || O.Tracing || O.OnLaunch,
          .WantsProbes = O.Probe,
          .WantsSource = Records || O.Probe};
}

void CardWinsys::dispatch(const Card::Command &P, const DispatchLabel &Label) {
  using Clock = std::chrono::steady_clock;
  if (*Label.Failure)
    return;
  Options &O = Device.options();
  O.Launched = Label.Kernel;
  if (O.Probe && !(Label.Kernel->Needs & llvm::clover::NeedsProbes))
    warnOfUncheckedKernel(Label.Kernel->Symbol.Name);
  if (Label.PrologueBytes == 0)
    O.TimeSpent = {};
  if (Records)
    O.OnProfile = [&](const Statistics &S, const timing::Costs &C) {
      Records->add(Label, S, C);
    };
  Clock::time_point Start = Clock::now();
  try {
    Device.execute(P);
  } catch (const Fault &F) {
    *Label.Failure = F.withoutPrologue(Label.PrologueBytes);
  }
  O.Launched = nullptr;
  O.TimeSpent += Clock::now() - Start;
}

void CardWinsys::execute(const Submission &Work) {
  auto Next = Work.Labels.begin();
  auto PassTransfers = [&] {
    for (; Next != Work.Labels.end(); ++Next) {
      const auto *Transfer = std::get_if<TransferLabel>(&*Next);
      if (!Transfer)
        return;
      if (Records)
        Records->add(*Transfer);
    }
  };
  Device.startStream();
  PassTransfers();
  std::span Rest = Work.Stream;
  while (std::optional<Card::Command> P = takePacket(Rest)) {
    if (P->Opcode != pm4::DISPATCH_DIRECT || Next == Work.Labels.end()) {
      Device.execute(*P);
      continue;
    }
    dispatch(*P, std::get<DispatchLabel>(*Next++));
    PassTransfers();
  }
}

void CardWinsys::submit(Submission &Work) {
  std::lock_guard Guard(Lock);
  Relocations.clear();
  for (const BufferObject *B : Work.Buffers)
    Relocations.push_back(
        {static_cast<const CardBuffer *>(B)->Address, B->Size});
  try {
    checkAndRelocate(Work.Stream, Relocations, Device.chip());
    execute(Work);
  } catch (const Fault &F) {
    throw DeviceError(DeviceError::StreamFailed, F.what(), F);
  }
}

} // namespace r600::card

std::unique_ptr<r600::winsys::Winsys>
r600::winsys::openSimulator(const isa::Chip &C) {
  return std::make_unique<card::CardWinsys>(C);
}
