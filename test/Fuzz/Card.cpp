// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Fuzzes the command processor and the shader core. The input is machine code,
/// then changes to the stream with which our driver launches it.

#include "card/Card.h"
#include "card/Submission.h"
#include "pipe/Batch.h"
#include <fuzzer/FuzzedDataProvider.h>

using namespace r600;
using namespace r600::pipe;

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
    Info.IsSimulated = true;
    Info.PoolBytes = 1 << 16;
  }

  std::unique_ptr<BufferObject> createBuffer(size_t Bytes, Domain) override {
    return std::make_unique<HeapBuffer>(Card.memory(), Bytes);
  }

  void submit(std::span<uint32_t> Original,
              std::span<const BufferObject *const> Buffers) override {
    std::vector<card::Relocation> Relocations;
    for (const BufferObject *B : Buffers)
      Relocations.push_back(
          {static_cast<const HeapBuffer *>(B)->Address, B->Size});
    std::vector<uint32_t> Stream(Original.begin(), Original.end());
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

static GridInfo bindEverything(Driver &D) {
  GridInfo Grid;
  Grid.Gprs = isa::MaxGprs;
  Grid.StackEntries = 16;
  Grid.LdsBytes = 1024;
  Grid.ScratchBytes = 64;
  Grid.ReturnsAtomics = true;
  Grid.Block = {35, 2, 1};
  Grid.Buffers = {{D.pool().allocate(16384), true}};
  uint32_t Address = Grid.Buffers[0].Where.Offset;
  for (unsigned Byte = 0; Byte != 64; ++Byte)
    Grid.Input.push_back(Address >> (Byte % 4 * 8));
  Grid.ReadImages = Grid.WriteImages = {
      {pm4::rat::D2, {4, 1, pm4::rat::Unorm, false}, Address, {8, 8, 1}}};
  Grid.Samplers = {{pm4::sampler::Mirror, true}};
  return Grid;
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

  Driver D(std::make_unique<MutatingWinsys>());
  GridInfo Grid = bindEverything(D);
  auto Code = D.createComputeState(
      {PIPE_SHADER_IR_BINARY, Input.ConsumeRemainingBytes<uint8_t>()});
  Grid.Program = Code.get();
  try {
    Batch Work(D, /*StagingBytes=*/4096);
    Work.launchWhole(Grid);
    Work.finish();
  } catch (const Fault &) {
    return 0;
  }
  return 0;
}
