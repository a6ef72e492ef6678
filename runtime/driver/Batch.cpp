// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Staging, hazards and submission.

#include "driver/Batch.h"
#include <bit>
#include <chrono>
#include <cstring>

namespace r600::driver {

using namespace pm4;
using Clock = std::chrono::steady_clock;

void Batch::restart() {
  CS.restart(*Staging);
  Staged = 0;
  Kept.clear();
  HostWrites.clear();
  Timestamps.clear();
  Unflushed.clear();
  HasDispatched = DispatchedSinceFlush = false;
}

void Batch::makeRoom(size_t StagedBytes) {
  // One more launch, with all of its images, still fits Linux's buffer.
  constexpr size_t MaxDwords = 32 << 10, MaxHostWrites = 1024;
  if (!Staging) {
    Staging = Owner.Device->createBuffer(StagingBytes, Domain::Gtt);
    restart();
  }
  if (CS.size() > MaxDwords || HostWrites.size() > MaxHostWrites ||
      alignUp(Staged, AddressUnit) + StagedBytes > StagingBytes)
    finish();
}

size_t Batch::stage(size_t Bytes, size_t Alignment) {
  makeRoom(Bytes);
  size_t Offset = alignUp(Staged, Alignment);
  Staged = Offset + Bytes;
  return Offset;
}

void Batch::repack(const Resource *Newcomer) {
  finish();
  Owner.Memory.repack(Newcomer, [&](const auto &To, const auto &From,
                                    std::span<Pool::Move> Moves) {
    for (Pool::Move M : Moves)
      copy({To, {nullptr, M.To}}, {From, {nullptr, M.From}}, {M.Bytes, 1, 1});
    finish();
  });
}

void Batch::makeResident(pipe::Resource &Wanted) {
  auto &R = static_cast<Resource &>(Wanted);
  Pool::Placement Result;
  while ((Result = Owner.Memory.place(R)) == Pool::NoRoom)
    repack(&R);
  if (Result == Pool::GotPlace && Owner.debugging().WantsProbes)
    fill(locate({&R}), std::bit_cast<std::array<uint8_t, 4>>(UnsetPattern),
         {alignUp(R.Bytes, 2 * sizeof(UnsetPattern)), 1, 1});
}

void Batch::trimMemory() {
  if (!Owner.Memory.isMostlyUnused())
    return;
  finish();
  try {
    repack(nullptr);
  } catch (const DeviceError &E) {
    // With no room for a second pool, the first one serves.
    if (E.Kind != DeviceError::OutOfMemory)
      throw;
  }
}

Batch::Side Batch::locate(Place P) {
  if (!P.Of)
    return {nullptr, P};
  Location Found = Owner.Memory.locate(static_cast<Resource *>(P.Of));
  return {Found.Buffer, P.at({Found.Offset})};
}

const BufferObject *Batch::reserve(std::unique_ptr<BufferObject> &Buffer,
                                   size_t Bytes) {
  if (Bytes != 0 && (!Buffer || Buffer->Size < Bytes)) {
    finish();
    Buffer.reset();
    Buffer = Owner.Device->createBuffer(Bytes, Domain::Vram);
  }
  return Bytes != 0 ? Buffer.get() : nullptr;
}

void Batch::flush() {
  emitFlush(CS, *Owner.info().Chip, DispatchedSinceFlush);
  DispatchedSinceFlush = false;
  Unflushed.clear();
}

void Batch::order(std::span<const Access> Accesses) {
  constexpr size_t MaxRemembered = 512;
  auto Conflicts = [&](const Access &Old) {
    // The caches hold whole lines.
    size_t Begin = llvm::alignDown(Old.Begin, AddressUnit);
    size_t End = alignUp(Old.End, AddressUnit);
    return std::ranges::any_of(Accesses, [&](const Access &New) {
      return New.Buffer == Old.Buffer && (New.Writes || Old.Writes) &&
             New.Begin < End && Begin < New.End;
    });
  };
  if (Unflushed.size() > MaxRemembered ||
      std::ranges::any_of(Unflushed, Conflicts))
    flush();
  Unflushed.insert(Unflushed.end(), Accesses.begin(), Accesses.end());
}

void Batch::timestamp(uint64_t &Time) {
  constexpr uint32_t BottomOfPipe = 0x528;
  size_t Offset = stage(sizeof(Time), sizeof(Time));
  CS.packet(EVENT_WRITE_EOP, {BottomOfPipe, uint32_t(Offset),
                              EndOfPipeData(EndOfPipeTimer), 0, 0});
  CS.relocate(*Staging);
  Timestamps.emplace_back(&Time, Offset);
}

void Batch::submit() {
  if (DispatchedSinceFlush)
    flush();
  uint64_t FirstTick = Timestamps.empty() ? 0 : Owner.Device->readTimer();
  Clock::time_point Start = Clock::now();
  CS.submitTo(*Owner.Device);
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
                                   Owner.info().TimerKilohertz);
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

} // namespace r600::driver
