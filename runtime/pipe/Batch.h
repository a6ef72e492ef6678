// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Gathers launches and transfers into one submission, with a flush only
/// between those that depend on each other.

#ifndef R600_CLOVER_RUNTIME_PIPE_BATCH_H
#define R600_CLOVER_RUNTIME_PIPE_BATCH_H

#include "pipe/CommandStream.h"
#include "pipe/Driver.h"
#include "pipe/LaunchState.h"
#include "pipe/Pacer.h"
#include "pipe/Place.h"
#include <algorithm>
#include <span>
#include <utility>

namespace r600::pipe {

/// For one thread at a time. Any call may have to finish what came before it,
/// and so throws as Winsys::submit does; the batch is empty then. All that a
/// call refers to must live until the batch has finished.
class Batch {
public:
  /// Transfers need at least 1 MiB of staging.
  explicit Batch(Driver &D, size_t StagingBytes = 4 << 20)
      : Owner(D), StagingBytes(StagingBytes), Timing(D.info()) {}

  /// At most one of the places is on the host. That is read before the call
  /// returns, and written when the batch finishes.
  void copy(Place To, Place From, Extent Size);
  void fill(Place To, std::span<const uint8_t> Pattern, Extent Size);

  /// Adds work-groups from the \p Next on, and advances that. Returns false if
  /// the batch must finish before it takes the rest.
  bool launchGrid(const GridInfo &Grid, Pace &Known, uint64_t &Next);
  /// Adds all of them, however long they take.
  void launchWhole(const GridInfo &Grid);

  /// Grows the pool's storage up to \p End, if it is shorter. Two batches must
  /// not do that at the same time.
  void reachPool(size_t End);

  /// \p Time gets the moment at which the card is done with all before, in
  /// nanoseconds of the host's steady clock.
  void timestamp(uint64_t &Time);

  /// Submits, and waits.
  void finish();
  /// Forgets what it has, after a failure.
  void discard();
  /// Counts the times that it has finished, with or without work.
  uint64_t generation() const { return Generation; }

  /// Is told of each copy, and of each fill, which comes from nowhere.
  std::function<void(Place To, const Place *From, size_t Bytes)> OnTransfer;

private:
  struct Access {
    const BufferObject *Buffer;
    size_t Begin, End;
    bool Writes;
  };
  struct HostWrite {
    uint8_t *To;
    size_t Bytes;
    /// In the staging buffer; none if the card writes there itself.
    std::optional<size_t> From;
  };

  void restart();
  void makeRoom(size_t StagedBytes);
  Place stage(size_t Bytes, size_t Alignment);
  const BufferObject *reserve(std::unique_ptr<BufferObject> &Buffer,
                              size_t Bytes);
  Access accessOf(Place Start, size_t End, bool Writes) const;
  void order(std::span<const Access> Accesses);
  void flush();
  void emitDma(Place To, std::optional<Place> From, size_t Bytes,
               uint32_t Value = 0);
  void awaitHostWrites(Place Start, Extent Size, bool Writes);
  void orderTransfer(Place To, std::optional<Place> From, Extent Size,
                     const std::function<void()> &Emit);
  void copyRun(Place To, Place From, size_t Bytes);
  LaunchMemory prepare(const GridInfo &Grid, size_t Slices);
  void orderLaunch(const GridInfo &Grid, const LaunchMemory &Memory);
  void dispatchSlice(const GridInfo &Grid, const Slice &Part,
                     const LaunchMemory &Memory);
  bool launchSome(const GridInfo &Grid, Pace *Known, uint64_t &Next);
  void submit();

  Driver &Owner;
  const size_t StagingBytes;
  CommandStream CS;
  std::shared_ptr<const BufferObject> PoolStorage;
  std::unique_ptr<BufferObject> Staging, Scratch, Returns;
  size_t Staged = 0;
  std::vector<HostWrite> HostWrites;
  std::vector<std::pair<uint64_t *, size_t>> Timestamps;
  /// Since the last flush.
  std::vector<Access> Unflushed;
  bool HasDispatched = false, DispatchedSinceFlush = false;
  uint64_t Generation = 0;
  Pacer Timing;
};

} // namespace r600::pipe

#endif // R600_CLOVER_RUNTIME_PIPE_BATCH_H
