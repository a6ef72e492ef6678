// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The control-flow stack. The validator has proved that it nests, so each
/// operation knows its position.

#include "simulator/checker/AccessChecker.h"
#include "simulator/ops/FloatMode.h"
#include "simulator/ops/Handlers.h"
#include <utility>

namespace r600::card::ops {

static const Op *target(const Op *O) { return O + int32_t(O->Dst); }

const Op *push(const Op *O, Wave &W) {
  W.Stack[O->Immediate] = W.Active;
  R600_CONTINUE_AT(O + 1);
}

const Op *pop(const Op *O, Wave &W) {
  W.setActive(W.Stack[O->Immediate] & ~W.Parked);
  R600_CONTINUE_AT(O + 1);
}

const Op *updateActiveLanes(const Op *O, Wave &W) {
  W.setActive(W.NextActive);
  R600_CONTINUE_AT(O + 1);
}

const Op *jump(const Op *O, Wave &W) {
  if (W.Active != 0)
    R600_CONTINUE_AT(O + 1);
  R600_CONTINUE_AT(target(O));
}

const Op *jumpAndPop(const Op *O, Wave &W) {
  if (W.Active != 0)
    R600_CONTINUE_AT(O + 1);
  W.setActive(W.Stack[O->Immediate] & ~W.Parked);
  R600_CONTINUE_AT(target(O));
}

const Op *invertActiveLanes(const Op *O, Wave &W) {
  W.setActive(W.Stack[O->Immediate] & ~W.Parked & ~W.Active);
  R600_CONTINUE_AT(O + 1);
}

// A loop's frame holds Active, Parked and Continued as they were before it.

const Op *startLoop(const Op *O, Wave &W) {
  if (W.Active == 0)
    R600_CONTINUE_AT(target(O));
  LaneMask *Frame = W.Stack + O->Immediate;
  Frame[0] = W.Active;
  Frame[1] = std::exchange(W.Parked, 0);
  Frame[2] = std::exchange(W.Continued, 0);
  R600_CONTINUE_AT(O + 1);
}

const Op *endLoop(const Op *O, Wave &W) {
  if (W.Continued != 0) {
    W.setActive(W.Active | W.Continued);
    W.Parked &= ~std::exchange(W.Continued, 0);
  }
  if (W.Active != 0) {
    if (--W.Fuel == 0)
      return target(O);
    R600_CONTINUE_AT(target(O));
  }
  const LaneMask *Frame = W.Stack + O->Immediate;
  W.setActive(Frame[0]);
  W.Parked = Frame[1];
  W.Continued = Frame[2];
  R600_CONTINUE_AT(O + 1);
}

const Op *breakLoop(const Op *O, Wave &W) {
  W.Parked |= W.Active;
  W.setActive(0);
  if (W.Parked == W.Stack[O->Immediate])
    R600_CONTINUE_AT(target(O));
  R600_CONTINUE_AT(O + 1);
}

const Op *continueLoop(const Op *O, Wave &W) {
  W.Continued |= W.Active;
  R600_TAIL_CALL return breakLoop(O, W);
}

const Op *barrier(const Op *O, Wave &W) {
  W.AtBarrier = true;
  return O + 1;
}

const Op *yield(const Op *O, Wave &W) {
  W.Fuel = 0;
  return O + 1;
}

const Op *end(const Op *, Wave &) { return nullptr; }

const Op *waitForWrites(const Op *O, Wave &W) {
  W.Checker->waitForWrites(W.IndexInGroup);
  R600_CONTINUE_AT(O + 1);
}

const Op *count(const Op *O, Wave &W) {
  Counter &C = W.Counters[O->Immediate];
  ++C.Wavefronts;
  C.ActiveLanes += std::popcount(W.Active);
  C.ValidLanes += std::popcount(W.Valid);
  if (W.Timing && !W.Timing->enter(O->Immediate))
    W.Timing = nullptr;
  R600_CONTINUE_AT(O + 1);
}

const Op *setFlushing(const Op *O, Wave &W) {
  setHostFlushing(O->Immediate);
  R600_CONTINUE_AT(O + 1);
}

} // namespace r600::card::ops
