// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Launches, whole or in slices.

#include "pipe/Batch.h"
#include "pipe/ComputeMode.h"
#include <cstring>

namespace r600::pipe {

using namespace pm4;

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

/// Mesa and Terakan allow a dispatch no more groups on an axis. The software
/// card gets a launch in one piece if it is to report on it, or to stop it.
static uint64_t findMaxSide(Winsys &W) {
  const card::Options *Card = W.cardOptions();
  bool Watches = Card && (Card->Check || Card->Tracing || Card->counts() ||
                          Card->TimeLimit.count() != 0);
  return Watches ? UINT32_MAX : 65535;
}

/// Any step may finish the batch, so the parameters come last.
LaunchMemory Batch::prepare(const GridInfo &Grid, size_t Slices) {
  const isa::Chip &C = *Owner.info().Chip;
  size_t End = 1;
  for (const BufferUse &Use : Grid.Buffers)
    End = std::max(End, Use.Where.end());
  reachPool(End);
  const BufferObject *Rings = reserve(Scratch, countScratchBytes(Grid, C));
  const BufferObject *Results = reserve(Returns, countReturnBytes(C));
  size_t ParameterBytes = countParameterBytes(Grid);
  makeRoom(ParameterBytes + (Slices * AddressUnit));
  uint32_t Offset = stage(ParameterBytes, AddressUnit).Address;
  writeParameters(Grid, Staging->Data + Offset);
  return {*PoolStorage, *Staging, Offset, Rings, *Results};
}

void Batch::orderLaunch(const GridInfo &Grid, const LaunchMemory &Memory) {
  if (!std::exchange(HasDispatched, true)) {
    emitPreamble(CS, *Owner.info().Chip, Grid);
    flush();
  }
  // Wavefronts take their parts of these two by the slots in which they run.
  std::vector<Access> Accesses;
  if (Memory.Scratch)
    Accesses.push_back({Memory.Scratch, 0, 1, true});
  if (Grid.ReturnsAtomics)
    Accesses.push_back({&Memory.Returns, 0, 1, true});
  for (const BufferUse &Use : Grid.Buffers)
    Accesses.push_back(
        accessOf({Use.Where.Offset}, Use.Where.end(), Use.Writes));
  order(Accesses);
}

void Batch::dispatchSlice(const GridInfo &Grid, const Slice &Part,
                          const LaunchMemory &Memory) {
  std::optional<uint32_t> FirstGroupOffset;
  if (Part.First != decltype(Part.First){}) {
    // Not through stage, which might end the stream. There is room.
    FirstGroupOffset = alignUp(Staged, AddressUnit);
    Staged = *FirstGroupOffset + AddressUnit;
    std::memcpy(Staging->Data + *FirstGroupOffset, Part.First.data(),
                sizeof(Part.First));
  }
  emitSlice(CS, Grid, Part, Memory, FirstGroupOffset);
  DispatchedSinceFlush = true;
}

/// Without \p Known, time does not matter.
bool Batch::launchSome(const GridInfo &Grid, Pace *Known, uint64_t &Next) {
  // So many fit the room that makeRoom leaves in a stream.
  constexpr size_t MaxSlices = 256;
  uint64_t Total = Grid.groups(), MaxSide = findMaxSide(Owner.winsys());
  if (Total == 0)
    return true;
  uint64_t End = Next;
  size_t Slices = 0;
  for (; End != Total && Slices != MaxSlices; ++Slices)
    End += cutSlice(Grid, End, Total - End, MaxSide).groups();

  // To end sooner may cut the last one into planes, rows and part of a row.
  LaunchMemory Memory = prepare(Grid, Slices + 2);
  if (Known)
    End = Next + Timing.admit(*Known, Grid, End - Next);
  if (End == Next)
    return false;
  // If that fails, no group has run yet.
  if (End != Total || Slices > 1)
    prepareSlices(Grid);

  orderLaunch(Grid, Memory);
  emitLaunchState(CS, Owner.info(), Grid, Memory);
  while (Next != End) {
    Slice Part = cutSlice(Grid, Next, End - Next, MaxSide);
    dispatchSlice(Grid, Part, Memory);
    Next += Part.groups();
  }
  return Next == Total;
}

bool Batch::launchGrid(const GridInfo &Grid, Pace &Known, uint64_t &Next) {
  // No timer watches the software card.
  return launchSome(Grid, Owner.info().IsSimulated ? nullptr : &Known, Next);
}

void Batch::launchWhole(const GridInfo &Grid) {
  for (uint64_t Next = 0; !launchSome(Grid, nullptr, Next);)
    finish();
}

} // namespace r600::pipe
