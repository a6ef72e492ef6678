// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The driver's context. It gathers launches and transfers into one submission,
/// with a flush only between those that depend on each other.

#ifndef R600_CLOVER_RUNTIME_DRIVER_BATCH_H
#define R600_CLOVER_RUNTIME_DRIVER_BATCH_H

#include "driver/Emit.h"
#include "driver/Screen.h"

namespace r600::driver {

using pipe::Extent, pipe::Place;

class Batch final : public pipe::Context {
public:
  /// Transfers need at least 1 MiB of staging.
  explicit Batch(Screen &S, size_t StagingBytes = 4 << 20)
      : Owner(S), StagingBytes(StagingBytes), Timing(S.info().ComputeUnits) {}

  void makeResident(pipe::Resource &R) override;
  void trimMemory() override;
  void copy(Place To, Place From, Extent Size) override;
  void fill(Place To, std::span<const uint8_t> Pattern, Extent Size) override;
  bool launchGrid(const GridInfo &Grid, pipe::GridProgress &Progress) override;
  void timestamp(uint64_t &Time) override;
  void finish() override;
  void discard() override;
  uint64_t generation() const override { return Generation; }

private:
  /// One side of a transfer: in a buffer object, or with none on the host.
  struct Side {
    SharedBuffer Buffer;
    Place Start;
  };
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
  /// Returns an offset in the staging buffer.
  size_t stage(size_t Bytes, size_t Alignment);
  const BufferObject *reserve(std::unique_ptr<BufferObject> &Buffer,
                              size_t Bytes);
  void repack(const Resource *Newcomer);
  /// The result holds until the next resource is made resident.
  Side locate(Place P);
  void order(std::span<const Access> Accesses);
  void flush();
  void submit();

  void emitDma(const BufferObject &To, size_t ToOffset,
               const BufferObject *From, uint32_t OffsetOrValue, size_t Bytes);
  void awaitHostWrites(const Side &S, Extent Size, bool Writes);
  void orderTransfer(const Side &To, const Side *From, Extent Size,
                     llvm::function_ref<void()> Emit);
  void copy(const Side &To, const Side &From, Extent Size);
  void fill(const Side &To, std::span<const uint8_t> Pattern, Extent Size);

  Launch prepare(const GridInfo &Grid, size_t Slices);
  void orderLaunch(const Launch &L);

  Screen &Owner;
  const size_t StagingBytes;
  CommandStream CS;
  std::unique_ptr<BufferObject> Staging, Scratch, Returns;
  size_t Staged = 0;
  /// Another thread may replace the pool while the stream still names it.
  std::vector<SharedBuffer> Kept;
  std::vector<HostWrite> HostWrites;
  std::vector<std::pair<uint64_t *, size_t>> Timestamps;
  /// Since the last flush.
  std::vector<Access> Unflushed;
  bool HasDispatched = false, DispatchedSinceFlush = false;
  uint64_t Generation = 0;
  Pacer Timing;
};

} // namespace r600::driver

#endif // R600_CLOVER_RUNTIME_DRIVER_BATCH_H
