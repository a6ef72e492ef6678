// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// A wavefront, and the micro-operations that it executes.
///
/// A kernel is translated once into an array of micro-operations. Each works on
/// whole rows, which hold one value for every lane, and ends with a jump to the
/// next one's handler.

#ifndef R600_CLOVER_SIMULATOR_OPS_WAVE_H
#define R600_CLOVER_SIMULATOR_OPS_WAVE_H

#include "AMDGPUClover/ISA/Support.h"
#include "simulator/ops/Surface.h"
#include "simulator/timing/Trace.h"

namespace r600::card {

class AccessChecker;
class Probes;
struct Launch;
struct Op;
struct Wave;

constexpr unsigned NumLanes = 64;
constexpr uint32_t RowBytes = NumLanes * 4;
/// A value that all lanes share is stored as one host vector.
constexpr uint32_t UniformBytes = 64;

using LaneMask = uint64_t;
constexpr LaneMask AllLanes = ~LaneMask(0);

/// The lanes that an operation affects.
enum MaskKind : uint8_t {
  Unmasked,
  ActiveLanes,
  PredicateFalse,
  PredicateTrue
};

/// Returns where the wavefront resumes, or null once it has ended.
using Handler = const Op *(*)(const Op *, Wave &);

/// Operands are byte offsets into the wavefront's rows. An operation with more
/// of them continues in the following elements, which have no handler.
struct Op {
  Handler Run;
  uint32_t Dst;
  std::array<uint32_t, 3> Src;
  /// 1 for a row, and 0 for a uniform value.
  std::array<uint8_t, 3> Stride;
  MaskKind Mask;
  /// A Site's index, a stack position or flags.
  uint32_t Immediate;
};

/// Where a wavefront keeps things, as offsets into its rows.
namespace row {
/// The channels are skewed so that they use different cache sets.
constexpr unsigned ChannelRows = isa::NumGprNames + 4;
constexpr uint32_t gpr(unsigned Gpr, unsigned Chan) {
  return ((Chan * ChannelRows) + Gpr) * RowBytes;
}
constexpr uint32_t AddressRegister = gpr(0, 4);
/// Takes results that nothing reads.
constexpr uint32_t Discard = AddressRegister + RowBytes;
constexpr uint32_t WaveId = Discard + RowBytes;
/// Two banks, since a bundle reads the results of the one before.
constexpr unsigned TemporariesPerBank = 64;
constexpr uint32_t Temporaries = WaveId + RowBytes;
/// Two for each slot of a clause.
constexpr unsigned QueueRows = 256;
constexpr uint32_t Queue = Temporaries + (2 * TemporariesPerBank * RowBytes);
/// What R0 and R1 get: a row for each local id, and a uniform for each of the
/// group's.
constexpr uint32_t LocalIds = Queue + (QueueRows * RowBytes);
constexpr uint32_t GroupIds = LocalIds + (3 * RowBytes);
constexpr uint32_t Uniforms = GroupIds + RowBytes;
} // namespace row

/// The instruction behind an operation that reaches memory or can fault.
struct Site {
  uint32_t Address = 0;
  const isa::CfInst *Cf = nullptr;
  const isa::AluInst *Alu = nullptr;
  const isa::FetchInst *Fetch = nullptr;
  /// Indices into the launch's bindings. The second is a sampler or a return
  /// buffer.
  uint32_t Surface = 0;
  uint32_t Companion = 0;
  /// Added to each address, in bytes.
  uint32_t Offset = 0;
  /// For a relative operand: the register that AR is added to.
  uint8_t Gpr = 0;
  uint8_t Chan = 0;
};

/// How often a control-flow instruction ran.
struct Counter {
  uint64_t Wavefronts = 0;
  uint64_t ActiveLanes = 0;
  uint64_t ValidLanes = 0;
};

struct Wave {
  /// Lanes that do not exist are set, so that most writes need no blending.
  std::array<LaneMask, 4> WriteMasks = {AllLanes};
  uint8_t *Rows = nullptr;
  const Site *Sites = nullptr;
  const Surface *Surfaces = nullptr;

  LaneMask Valid = 0;
  LaneMask Active = 0;
  /// Becomes Active when the ALU clause ends.
  LaneMask NextActive = 0;
  /// The lanes that wait in the innermost loop, after a break or a continue.
  LaneMask Parked = 0;
  LaneMask Continued = 0;
  LaneMask *Stack = nullptr;
  /// Loop iterations until others get their turn.
  uint32_t Fuel = 0;
  bool AtBarrier = false;

  Surface Lds;
  /// One row for each dword of a work-item.
  uint32_t *Scratch = nullptr;
  const Launch *Owner = nullptr;
  AccessChecker *Checker = nullptr;
  Probes *Prober = nullptr;
  Counter *Counters = nullptr;
  /// Null unless the timing model follows this wavefront.
  timing::Trace *Timing = nullptr;
  uint64_t IndexInLaunch = 0;
  unsigned IndexInGroup = 0;
  LaneMask Traced = 0;

  uint32_t *row(uint32_t Offset) const {
    return reinterpret_cast<uint32_t *>(Rows + Offset);
  }
  uint32_t source(const Op &O, unsigned N, unsigned Lane) const {
    return row(O.Src[N])[size_t(Lane) * O.Stride[N]];
  }
  /// Without the offset.
  uint64_t globalId(unsigned Axis, unsigned Lane, uint32_t GroupSize) const {
    return (uint64_t(*row(row::GroupIds + (Axis * UniformBytes))) * GroupSize) +
           row(row::LocalIds + (Axis * RowBytes))[Lane];
  }
  LaneMask lanes(const Op &O) const { return WriteMasks[O.Mask] & Valid; }
  const Site &site(const Op &O) const { return Sites[O.Immediate]; }

  void setActive(LaneMask Lanes) {
    Active = Lanes;
    WriteMasks[ActiveLanes] = Lanes | ~Valid;
  }
};

void forEachLane(LaneMask Lanes, auto Visit) {
  for (; Lanes != 0; Lanes &= Lanes - 1)
    Visit(unsigned(std::countr_zero(Lanes)));
}

} // namespace r600::card

// R600_CONTINUE_AT ends a handler by running the operation at Next. Where the
// compiler cannot promise a jump, the stack would grow with each operation, so
// each returns to the worker.
#if __has_cpp_attribute(clang::musttail)
#define R600_TAIL_CALL [[clang::musttail]]
#define R600_CONTINUE_AT(Next)                                                 \
  do {                                                                         \
    const Op *Following = (Next);                                              \
    [[clang::musttail]] return Following->Run(Following, W);                   \
  } while (false)
#else
#define R600_TAIL_CALL
#define R600_CONTINUE_AT(Next) return (Next)
#endif

#endif // R600_CLOVER_SIMULATOR_OPS_WAVE_H
