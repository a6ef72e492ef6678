// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Fuzzes the command processor and the shader core. The input is machine code,
/// then changes to the stream with which our driver launches it.

#include "simulator/card/Card.h"
#include "BareKernel.h"
#include "simulator/linux/Submission.h"
#include <fuzzer/FuzzedDataProvider.h>

using namespace r600;
using namespace r600::pipe;
using namespace r600::winsys;

namespace {

struct Changes {
  const isa::Chip *Chip;
  bool Check;
  /// The card must be safe without the kernel's checks too.
  bool AfterRelocation;
  std::vector<std::pair<uint16_t, uint32_t>> Flips;
  std::vector<uint32_t> Tail;
} Current;

/// On the heap, so that AddressSanitizer sees its ends.
struct HeapBuffer final : BufferObject {
  HeapBuffer(card::Memory &Mem, size_t Bytes)
      : Mem(Mem), Storage(alignUp(Bytes, card::Memory::PageBytes)),
        Address(Mem.attach(Storage)) {
    Data = Storage.data();
    Size = Storage.size();
  }
  ~HeapBuffer() override { Mem.detach(Address); }

  card::Memory &Mem;
  std::vector<uint8_t> Storage;
  uint64_t Address;
};

class MutatingWinsys final : public Winsys {
public:
  MutatingWinsys() : Card(*Current.Chip, {}) {
    Card.options().Check = Current.Check;
    Card.options().TimeLimit = std::chrono::milliseconds(2);
    Card.options().Threads = 1;
    if (Current.Check)
      Card.options().OnLaunch = [](const card::Statistics &) {};
    Info.Chip = Current.Chip;
    Info.PoolBytes = 1 << 16;
  }

  std::unique_ptr<BufferObject> createBuffer(size_t Bytes, Domain) override {
    return std::make_unique<HeapBuffer>(Card.memory(), Bytes);
  }

  void submit(Submission &Work) override {
    std::vector<card::Relocation> Relocations;
    Relocations.reserve(Work.Buffers.size());
    for (const BufferObject *B : Work.Buffers)
      Relocations.push_back(
          {static_cast<const HeapBuffer *>(B)->Address, B->Size});
    std::vector<uint32_t> Stream = Work.Stream;
    if (Current.AfterRelocation)
      card::checkAndRelocate(Stream, Relocations, Card.chip());
    for (auto [Position, Bits] : Current.Flips)
      Stream[Position % Stream.size()] ^= Bits;
    Stream.insert(Stream.end(), Current.Tail.begin(), Current.Tail.end());
    if (!Current.AfterRelocation)
      card::checkAndRelocate(Stream, Relocations, Card.chip());
    Card.execute(Stream);
  }

  uint64_t readTimer() override { return 0; }

private:
  card::Card Card;
};

} // namespace

static void bindEverything(tools::BareKernel &Kernel, Resource &Buffer) {
  using namespace llvm::clover;
  Kernel.Info.Resources = {isa::MaxGprs, 16, 0, 64};
  Kernel.Info.Needs = NeedsAtomicReturn;
  GridInfo &Grid = Kernel.Grid;
  Grid.LdsBytes = 1024;
  Grid.Block = {35, 2, 1};
  Grid.Input.resize(64);
  for (size_t At = 0; At != Grid.Input.size(); At += 4)
    Grid.Bindings.push_back(
        {&Buffer, 0, Buffer.Bytes, BufferWritten | BufferReadLate, At});
  const Image Texels{Target::D2, {"RGBA", 1, Channel::Unorm}, {8, 8, 1}};
  for (uint32_t Use : {0U, uint32_t(BufferWritten)})
    Grid.Bindings.push_back({&Buffer, 0, Buffer.Bytes, Use, Texels});
  Grid.Samplers = {{Wrap::Mirror, true}};
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  FuzzedDataProvider Input(Data, Size);
  Current = {llvm::clover::findChip(
                 Input.PickValueInArray({"cypress", "cayman", "cedar"})),
             Input.ConsumeBool(),
             Input.ConsumeBool(),
             {},
             {}};
  Current.Flips.resize(Input.ConsumeIntegralInRange(0, 7));
  for (auto &[Position, Bits] : Current.Flips) {
    Position = Input.ConsumeIntegral<uint16_t>();
    Bits = Input.ConsumeIntegral<uint32_t>();
  }
  Current.Tail.resize(Input.ConsumeIntegralInRange(0, 15));
  for (uint32_t &Word : Current.Tail)
    Word = Input.ConsumeIntegral<uint32_t>();

  driver::Screen D(std::make_unique<MutatingWinsys>());
  std::unique_ptr<Resource> Buffer = D.createResource(16384);
  tools::BareKernel Kernel(D);
  bindEverything(Kernel, *Buffer);
  Kernel.load(Input.ConsumeRemainingBytes<uint8_t>());
  try {
    driver::Batch Work(D, /*StagingBytes=*/4096);
    Kernel.launch(Work);
    Kernel.finish(Work);
  } catch (const Fault &) {
    return 0;
  }
  return 0;
}
