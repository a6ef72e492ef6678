// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Launches, whole or in slices.

#include "pipe/Batch.h"
#include "pipe/LaunchState.h"

namespace r600::pipe {

using namespace pm4;

/// Any of these may finish the batch.
Batch::Prepared Batch::prepare(const GridInfo &Grid) {
  const isa::Chip &C = *Owner.info().Chip;
  size_t End = 1;
  for (const BufferUse &Use : Grid.Buffers)
    End = std::max(End, Use.Where.end());
  reachPool(End);
  Prepared Made{reserve(Scratch, countScratchBytes(Grid, C)),
                reserve(Returns, countReturnBytes(Grid, C))};
  // A slice has at most five boxes.
  makeRoom(5 * countParameterBytes(Grid));
  return Made;
}

void Batch::emitDispatch(const GridInfo &Grid, Prepared With, Groups First,
                         Groups Count) {
  if (!std::exchange(HasDispatched, true)) {
    emitPreamble(CS, *Owner.info().Chip, Grid);
    flush();
  }
  // Wavefronts take their parts of these by the slots in which they run.
  std::vector<Access> Accesses;
  for (const BufferObject *Shared : {With.Scratch, With.Returns})
    if (Shared)
      Accesses.push_back({Shared, 0, 1, true});
  for (const BufferUse &Use : Grid.Buffers)
    Accesses.push_back(
        accessOf({Use.Where.Offset}, Use.Where.end(), Use.Writes));
  order(Accesses);

  uint32_t Offset = alignUp(Staged, AddressUnit);
  Staged = Offset + countParameterBytes(Grid);
  writeParameters(Grid, Staging->Data + Offset);
  emitLaunchState(CS, Owner.info(), Grid,
                  {*PoolStorage, *Staging, Offset, With.Scratch, With.Returns});
  CS.set(VGT_COMPUTE_START_X, {First[0], First[1], First[2]});
  CS.dispatch(Count);
  DispatchedSinceFlush = true;
}

void Batch::launchWhole(const GridInfo &Grid) {
  emitDispatch(Grid, prepare(Grid), {}, Grid.Grid);
}

bool Batch::launchGrid(const GridInfo &Grid, Pace &Known, uint64_t &Next) {
  auto [X, Y, Z] = Grid.Grid;
  uint64_t Plane = uint64_t(X) * Y, Total = Plane * Z;
  if (Total == 0)
    return true;
  // No timer watches the software card, and its statistics are of launches.
  if (Owner.info().IsSimulated)
    return launchWhole(Grid), true;

  Prepared With = prepare(Grid);
  uint64_t End = Next + Timing.admit(Known, Grid, Total - Next);
  while (Next != End) {
    Groups First = {uint32_t(Next % X), uint32_t(Next / X % Y),
                    uint32_t(Next / Plane)};
    uint64_t Left = End - Next;
    Groups Count = {X, Y, uint32_t(Left / Plane)};
    if (First[0] != 0 || Left < X)
      Count = {uint32_t(std::min<uint64_t>(X - First[0], Left)), 1, 1};
    else if (First[1] != 0 || Left < Plane)
      Count = {X, uint32_t(std::min<uint64_t>(Y - First[1], Left / X)), 1};
    emitDispatch(Grid, With, First, Count);
    Next += uint64_t(Count[0]) * Count[1] * Count[2];
  }
  return Next == Total;
}

} // namespace r600::pipe
