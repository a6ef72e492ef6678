// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Staging, hazards and submission.

#include "pipe/Batch.h"
#include "pipe/ComputeMode.h"
#include <cstring>

namespace r600::pipe {

using namespace pm4;
using Clock = std::chrono::steady_clock;

void Batch::restart() {
  CS.restart(*Staging);
  Staged = 0;
  HostWrites.clear();
  Timestamps.clear();
  Unflushed.clear();
  HasDispatched = DispatchedSinceFlush = false;
}

void Batch::makeRoom(size_t StagedBytes) {
  // One more launch, with all of its images, still fits Linux's buffer.
  constexpr size_t MaxDwords = 32 << 10, MaxHostWrites = 1024;
  if (!Staging) {
    Staging = Owner.winsys().createBuffer(StagingBytes, Domain::Gtt);
    restart();
  }
  if (CS.size() > MaxDwords || HostWrites.size() > MaxHostWrites ||
      alignUp(Staged, AddressUnit) + StagedBytes > StagingBytes)
    finish();
}

Place Batch::stage(size_t Bytes, size_t Alignment) {
  makeRoom(Bytes);
  size_t Offset = alignUp(Staged, Alignment);
  Staged = Offset + Bytes;
  return {Offset, 0, 0, Place::InBuffer, Staging.get()};
}

void Batch::reachPool(size_t End) {
  Pool &Memory = Owner.pool();
  if (PoolStorage && End <= PoolStorage->Size &&
      PoolStorage == Memory.storage())
    return;
  finish();
  PoolStorage = Memory.storage();
  if (PoolStorage && End <= PoolStorage->Size)
    return;
  std::shared_ptr<const BufferObject> Larger = Memory.makeStorage(End);
  if (PoolStorage) {
    // Linux moves the old one to GTT if the card cannot hold both.
    Place To{0, 0, 0, Place::InBuffer, Larger.get()};
    copy(To, {}, {PoolStorage->Size, 1, 1});
    finish();
  }
  Memory.adopt(PoolStorage = Larger);
}

const BufferObject *Batch::reserve(std::unique_ptr<BufferObject> &Buffer,
                                   size_t Bytes) {
  if (Bytes != 0 && (!Buffer || Buffer->Size < Bytes)) {
    finish();
    Buffer.reset();
    Buffer = Owner.winsys().createBuffer(Bytes, Domain::Vram);
  }
  return Bytes != 0 ? Buffer.get() : nullptr;
}

Batch::Access Batch::accessOf(Place Start, size_t End, bool Writes) const {
  // The caches hold whole lines.
  return {Start.Space == Place::InPool ? PoolStorage.get() : Start.Buffer,
          Start.Address / AddressUnit, divideUp(End, AddressUnit), Writes};
}

void Batch::flush() {
  emitFlush(CS, *Owner.info().Chip, DispatchedSinceFlush);
  DispatchedSinceFlush = false;
  Unflushed.clear();
}

void Batch::order(std::span<const Access> Accesses) {
  constexpr size_t MaxRemembered = 512;
  auto Conflicts = [&](const Access &Old) {
    return std::ranges::any_of(Accesses, [&](const Access &New) {
      return New.Buffer == Old.Buffer && (New.Writes || Old.Writes) &&
             New.Begin < Old.End && Old.Begin < New.End;
    });
  };
  if (Unflushed.size() > MaxRemembered ||
      std::ranges::any_of(Unflushed, Conflicts))
    flush();
  Unflushed.insert(Unflushed.end(), Accesses.begin(), Accesses.end());
}

void Batch::timestamp(uint64_t &Time) {
  constexpr uint32_t BottomOfPipe = 0x528;
  size_t Offset = stage(sizeof(Time), sizeof(Time)).Address;
  CS.packet(EVENT_WRITE_EOP, {BottomOfPipe, uint32_t(Offset),
                              EndOfPipeData(EndOfPipeTimer), 0, 0});
  CS.relocate(*Staging);
  Timestamps.emplace_back(&Time, Offset);
}

void Batch::submit() {
  if (DispatchedSinceFlush)
    flush();
  uint64_t FirstTick = Timestamps.empty() ? 0 : Owner.winsys().readTimer();
  Clock::time_point Start = Clock::now();
  CS.submitTo(Owner.winsys());
  Clock::duration Taken = Clock::now() - Start;
  Timing.learn(std::chrono::duration<double>(Taken).count());

  for (auto [To, Bytes, From] : HostWrites)
    if (From)
      std::memcpy(To, Staging->Data + *From, Bytes);
  for (auto [Time, Offset] : Timestamps) {
    uint64_t Tick;
    std::memcpy(&Tick, Staging->Data + Offset, sizeof(Tick));
    // The two clocks meet anew in each stream, so their drift stays small.
    std::chrono::nanoseconds Since((Tick - FirstTick) * 1000000 /
                                   Owner.info().TimerRate);
    *Time = std::chrono::nanoseconds(
                (Start + std::min<Clock::duration>(Since, Taken))
                    .time_since_epoch())
                .count();
  }
}

void Batch::discard() {
  Timing.learn(std::nullopt);
  if (Staging)
    restart();
}

void Batch::finish() {
  if (CS.size() != 0) {
    try {
      submit();
    } catch (...) {
      discard();
      throw;
    }
    restart();
  }
  ++Generation;
}

} // namespace r600::pipe
