// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Launches, whole or in slices.

#include "driver/Batch.h"
#include <cstring>
#include <utility>

namespace r600::driver {

using namespace pm4;

namespace {
/// The work-groups of one dispatch.
struct Slice {
  std::array<uint32_t, 3> First, Count;

  uint64_t groups() const { return uint64_t(Count[0]) * Count[1] * Count[2]; }
};
} // namespace

/// Returns the largest box that starts at the \p Next group, and has at most
/// \p Most groups, and \p MaxSide on an axis. Groups count along x first.
static Slice cutSlice(const GridInfo &Grid, uint64_t Next, uint64_t Most,
                      uint64_t MaxSide) {
  Slice Part;
  bool HasWholeRows = true;
  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    uint64_t Side = Grid.Grid[Axis];
    Part.First[Axis] = Next % Side;
    Part.Count[Axis] =
        HasWholeRows ? std::min({Side - Part.First[Axis], Most, MaxSide}) : 1;
    HasWholeRows &= Part.Count[Axis] == Side;
    Next /= Side;
    Most /= Side;
  }
  return Part;
}

/// Any step may finish the batch, so the parameters come last.
Launch Batch::prepare(const GridInfo &Grid, size_t Slices) {
  const isa::Chip &C = *Owner.info().Chip;
  Launch L{Grid, static_cast<Program &>(*Grid.Program)};
  for (const pipe::Binding &B : Grid.Bindings)
    makeResident(*B.Of);
  for (const pipe::Binding &B : Grid.Bindings)
    L.Addresses.push_back(locate({B.Of, B.Offset}).Start.Address);
  // Even a kernel with no buffers needs something bound.
  SharedBuffer Pool;
  while (!(Pool = Owner.Memory.locate(nullptr).Buffer))
    repack(nullptr);
  L.Pool = Pool.get();
  L.Scratch = reserve(Scratch, countScratchBytes(Grid, C));
  L.Returns = reserve(Returns, countReturnBytes(C));
  L.Parameters.Bytes = countParameterBytes(Grid);
  makeRoom(L.Parameters.Bytes + (Slices * AddressUnit));
  L.Parameters.Offset = stage(L.Parameters.Bytes, AddressUnit);
  L.Staging = Staging.get();
  writeParameters(L);
  Kept.push_back(std::move(Pool));
  return L;
}

void Batch::orderLaunch(const Launch &L) {
  if (!std::exchange(HasDispatched, true)) {
    emitPreamble(CS, *Owner.info().Chip, L.Grid);
    flush();
  }
  // Wavefronts take their parts of these two by the slots in which they run.
  llvm::SmallVector<Access, 16> Accesses;
  if (L.Scratch)
    Accesses.push_back({L.Scratch, 0, 1, true});
  if (L.returnsAtomics())
    Accesses.push_back({L.Returns, 0, 1, true});
  for (auto [B, Address] : llvm::zip(L.Grid.Bindings, L.Addresses))
    Accesses.push_back({L.Pool, Address, Address + B.Bytes, B.isWritten()});
  order(Accesses);
}

bool Batch::launchGrid(const GridInfo &Grid, pipe::GridProgress &Progress) {
  // So many fit the room that makeRoom leaves in a stream.
  constexpr size_t MaxSlices = 256;
  bool IsWhole = Owner.debugging().WantsWholeLaunches;
  // Mesa and Terakan allow a dispatch no more groups on an axis.
  uint64_t MaxSide = IsWhole ? UINT32_MAX : 65535;
  uint64_t Total = Grid.groups(), &Next = Progress.NextGroup;
  if (Total == 0 || Progress.Failure)
    return true;
  uint64_t End = Next;
  size_t Slices = 0;
  for (; End != Total && Slices != MaxSlices; ++Slices)
    End += cutSlice(Grid, End, Total - End, MaxSide).groups();

  // To end sooner may cut the last one into planes, rows and part of a row.
  Launch L = prepare(Grid, Slices + 2);
  if (!IsWhole && !Grid.IsShort)
    End = Next + Timing.admit(L.Code.Paces[Grid.Kernel], Grid, End - Next);
  if (End == Next)
    return false;
  // If that fails, no group has run yet.
  if (End != Total || Slices > 1)
    prepareSlices(L);

  orderLaunch(L);
  emitLaunchState(CS, Owner.info(), L);
  while (Next != End) {
    Slice Part = cutSlice(Grid, Next, End - Next, MaxSide);
    std::optional<uint32_t> Offset;
    if (Next != 0) {
      // Not through stage, which might end the stream. There is room.
      Offset = alignUp(Staged, AddressUnit);
      Staged = *Offset + AddressUnit;
      std::memcpy(Staging->Data + *Offset, &Part.First, sizeof(Part.First));
    }
    emitSliceState(CS, L, Offset);
    CS.label(winsys::DispatchLabel{L.Code.Binary, Grid.Kernel,
                                   Offset ? PrologueBytes : 0,
                                   &Progress.Failure});
    CS.dispatch(Part.Count);
    Next += Part.groups();
  }
  DispatchedSinceFlush = true;
  return Next == Total;
}

} // namespace r600::driver
