// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Fast paths for the commonest atomics. Each goes through the lanes in order,
/// and leaves a wavefront with an invalid address to LaneOps.cpp.

#include "simulator/ops/Handlers.h"
#include <algorithm>
#include <atomic>
#include <utility>

namespace r600::card::ops {

/// Whether each lane's source \p N, times \p Scale, is a dword of \p Memory.
static bool areDwords(const Op &O, const Wave &W, unsigned N, uint32_t Scale,
                      const Surface &Memory) {
  uint32_t Highest = 0, Combined = 0;
  forEachLane(W.lanes(O), [&](unsigned Lane) {
    Highest = std::max(Highest, W.source(O, N, Lane));
    Combined |= W.source(O, N, Lane);
  });
  return Combined * Scale % 4 == 0 &&
         Memory.bytesAt(uint64_t(Highest) * Scale, 4);
}

template <typename Update> static const Op *updateLds(const Op *O, Wave &W) {
  if (!areDwords(*O, W, 0, 1, W.Lds))
    R600_TAIL_CALL return byLane<accessLds>(O, W);
  const Op Own = *O;
  const uint32_t *Addresses = W.row(Own.Src[0]), *Data = W.row(Own.Src[1]);
  uint32_t *Old = W.row(Own.Dst);
  auto *Cells = reinterpret_cast<uint32_t *>(W.Lds.Data);
  forEachLane(W.lanes(Own), [=](size_t Lane) {
    uint32_t &Cell = Cells[Addresses[Lane * Own.Stride[0]] / 4];
    Old[Lane] = std::exchange(Cell, Update()(Cell, Data[Lane * Own.Stride[1]]));
  });
  R600_CONTINUE_AT(O + 1);
}

Handler findLdsUpdate(isa::AluOp Opcode) {
  using enum isa::AluOp;
  switch (Opcode) {
  case LDS_ADD:
  case LDS_ADD_RET:
    return updateLds<std::plus<>>;
  case LDS_SUB:
  case LDS_SUB_RET:
    return updateLds<std::minus<>>;
  case LDS_OR:
  case LDS_OR_RET:
    return updateLds<std::bit_or<>>;
  default:
    return nullptr;
  }
}

const Op *addToRat(const Op *O, Wave &W) {
  const Surface &Rat = W.Surfaces[W.site(*O).Surface];
  if (Rat.Shape != Surface::Buffer || Rat.Format.Layout->bytes() != 4 ||
      !areDwords(*O, W, 1, 4, Rat))
    R600_TAIL_CALL return byLane<accessRat, 4>(O, W);
  // Lanes that follow each other to one dword add to it once.
  uint32_t Index = 0, Sum = 0;
  auto Flush = [&] {
    if (Sum != 0)
      std::atomic_ref(reinterpret_cast<uint32_t *>(Rat.Data)[Index])
          .fetch_add(std::exchange(Sum, 0));
  };
  forEachLane(W.lanes(*O), [&](unsigned Lane) {
    if (W.source(*O, 1, Lane) != Index)
      Flush();
    Index = W.source(*O, 1, Lane);
    Sum += W.source(*O, 0, Lane);
  });
  Flush();
  R600_CONTINUE_AT(O + 4);
}

} // namespace r600::card::ops
