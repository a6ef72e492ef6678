// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The micro-operations that the translator can choose from. Where an operation
/// has several elements, [i] names the i-th.

#ifndef R600_CLOVER_SIMULATOR_OPS_HANDLERS_H
#define R600_CLOVER_SIMULATOR_OPS_HANDLERS_H

#include "simulator/card/Options.h"
#include "simulator/ops/Wave.h"

namespace r600::card::ops {

// Arithmetic, in AluOps.cpp.

/// Dst = Opcode(Src...). A predicate instruction takes PredicateFlags instead
/// of a Dst. A double has its high half in [0] and its low half in [1].
Handler findAlu(isa::AluOp Opcode);
enum PredicateFlags : uint8_t { SetsPredicate = 1, SetsActiveLanes = 2 };
/// Dst = Src clamped to [0, 1].
Handler findSaturate();
/// Dst = Src converted toward zero, as Cayman's FLT_TO_INT does.
Handler findTruncateToInt();

// In RoundedOps.cpp.

/// Takes the operands of findAlu's. Returns null unless \p Opcode approximates,
/// and \p Mode is down or up.
Handler findRounded(isa::AluOp Opcode, Rounding Mode);
/// Dst = Src as a half, rounded toward zero.
void truncateToHalf(const Op *O, Wave &W, LaneMask Lanes);

// Unformatted accesses with vector fast paths, in MemoryOps.cpp. They return
// null for a format without one.

/// These take the operands of fetchBuffer, accessLds and accessRat.
Handler findFetch(const ElementFormat &Format);
Handler findLdsAccess(isa::AluOp Opcode);
Handler findRatStore(unsigned Dwords);

// In AtomicOps.cpp. They take the operands of accessLds and accessRat.

/// Returns null for an operation without a fast path.
Handler findLdsUpdate(isa::AluOp Opcode);
const Op *addToRat(const Op *O, Wave &W);

// Texels with no offset, with vector fast paths, in ImageOps.cpp.

enum class ImageAccess : uint8_t { Load, Sample, Store };
/// This takes the operands of fetchTexture or accessRat.
Handler findImageAccess(ImageAccess Kind);

// Any access, one lane at a time, in LaneOps.cpp.

/// [i].Dst = component i of the element at index Src[0].
void fetchBuffer(const Op *O, Wave &W, LaneMask Lanes);
/// Dst = the old value at address Src[0]; Src[1] and Src[2] are the data.
void accessLds(const Op *O, Wave &W, LaneMask Lanes);
/// [i].Src[0] is channel i of the data, and [i].Src[1] that of the index.
void accessRat(const Op *O, Wave &W, LaneMask Lanes);
/// [i].Dst = component i of the texel at [i].Src[0].
void fetchTexture(const Op *O, Wave &W, LaneMask Lanes);
/// [i].Dst = dword i of the element at index Src[0].
void readScratch(const Op *O, Wave &W, LaneMask Lanes);
/// Takes the operands of accessRat.
void writeScratch(const Op *O, Wave &W, LaneMask Lanes);
/// Dst = the register that Src[0] indexes.
void readRelative(const Op *O, Wave &W, LaneMask Lanes);
/// The register that Src[0] indexes = Src[1].
void writeRelative(const Op *O, Wave &W, LaneMask Lanes);
/// Dst = how many bits of Src[0] stand for lower lanes; bit 0 is for the lane
/// Immediate.
void countLowerLanes(const Op *O, Wave &W, LaneMask Lanes);
/// Dst = the answer to the probe in [i].Src[0].
void probe(const Op *O, Wave &W, LaneMask Lanes);
/// Reports an instruction, with the results in [i].Src[0].
void trace(const Op *O, Wave &W, LaneMask Lanes);

template <void (*Body)(const Op *, Wave &, LaneMask), unsigned Elements = 1>
const Op *byLane(const Op *O, Wave &W) {
  Body(O, W, W.lanes(*O));
  R600_CONTINUE_AT(O + Elements);
}

/// Comes before an access to memory if the launch counts. In TimingOps.cpp.
const Op *observe(const Op *O, Wave &W);

// Control flow, in ControlOps.cpp. Immediate is a position on the stack, and
// Dst the distance to a branch's target.

/// The stack positions that a loop takes; a push takes one.
constexpr unsigned LoopFrameSize = 3;

const Op *push(const Op *O, Wave &W);
const Op *pop(const Op *O, Wave &W);
const Op *updateActiveLanes(const Op *O, Wave &W);
const Op *jump(const Op *O, Wave &W);
const Op *jumpAndPop(const Op *O, Wave &W);
const Op *invertActiveLanes(const Op *O, Wave &W);
const Op *startLoop(const Op *O, Wave &W);
const Op *endLoop(const Op *O, Wave &W);
const Op *breakLoop(const Op *O, Wave &W);
const Op *continueLoop(const Op *O, Wave &W);
const Op *barrier(const Op *O, Wave &W);
/// Lets another wavefront of the group run.
const Op *yield(const Op *O, Wave &W);
const Op *end(const Op *O, Wave &W);
const Op *waitForWrites(const Op *O, Wave &W);
/// Immediate is the index of a control-flow instruction.
const Op *count(const Op *O, Wave &W);
/// Immediate says whether the host flushes denormals from here on.
const Op *setFlushing(const Op *O, Wave &W);

} // namespace r600::card::ops

#endif // R600_CLOVER_SIMULATOR_OPS_HANDLERS_H
