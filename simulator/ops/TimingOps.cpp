// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Tells the timing model of each access, before it is made. Each of these
/// takes its operands from the operation after it.

#include "simulator/card/Launch.h"
#include "simulator/ops/Handlers.h"
#include <algorithm>

namespace r600::card::ops {

using isa::AluOp;
using isa::FetchOp;
using timing::LaneAddresses;
using timing::Path;

static LaneAddresses collect(const Op &O, const Wave &W, auto AddressOf) {
  LaneAddresses At;
  At.Lanes = W.lanes(O);
  forEachLane(At.Lanes, [&](unsigned Lane) { At.Of[Lane] = AddressOf(Lane); });
  return At;
}

/// Of the nearest texel that the image has.
static uint64_t locateTexel(const Surface &Image, auto CoordinateOf) {
  uint64_t Address = Image.Address;
  for (unsigned Axis = 0; Axis != 3; ++Axis)
    if (double At = CoordinateOf(Axis); At > 0)
      Address +=
          uint64_t(std::min(At, Image.Size[Axis] - 1.0)) * Image.Pitch[Axis];
  return Address;
}

/// The lanes' elements lie side by side, as in the ring of a real card.
static void observeScratch(const Op &O, const Wave &W, Path Way,
                           const isa::ScratchElement &Element,
                           unsigned Source) {
  constexpr uint64_t Ring = 1ULL << 37;
  uint64_t Own =
      Ring + (W.IndexInLaunch % 512 * W.Owner->ScratchDwords * RowBytes);
  W.Timing->accessMemory(
      W.site(O).Address, Way,
      collect(O, W,
              [&](unsigned Lane) {
                uint64_t Index =
                    Element.ArrayBase +
                    (Element.Indexed
                         ? std::min<uint32_t>(W.source(O, Source, Lane),
                                              Element.LastIndex)
                         : 0);
                return Own + (((Index * NumLanes) + Lane) * Element.Dwords * 4);
              }),
      Element.Dwords * 4);
}

static void observeFetch(const Op *O, const Wave &W, const Site &S) {
  const isa::FetchInst &F = *S.Fetch;
  if (F.Op == FetchOp::READ_SCRATCH)
    return observeScratch(*O, W, Path::UncachedRead, F.Scratch, 0);
  const Surface &From = W.Surfaces[S.Surface];
  const isa::Layout *Layout =
      F.Format ? isa::findLayout(F.Format->Layout) : From.Format.Layout;
  bool IsSampled = F.Op == FetchOp::SAMPLE || F.Op == FetchOp::SAMPLE_L ||
                   F.Op == FetchOp::SAMPLE_LZ;
  auto AddressOf = [&](unsigned Lane) {
    if (From.Shape == Surface::Buffer)
      return From.Address +
             uint32_t((W.source(*O, 0, Lane) * From.Pitch[0]) + S.Offset);
    return locateTexel(From, [&](unsigned Axis) -> double {
      uint32_t Bits = W.source(O[Axis], 0, Lane);
      if (!IsSampled)
        return int32_t(Bits);
      return double(asFloat(Bits)) * (F.Normalized[Axis] ? From.Size[Axis] : 1);
    });
  };
  W.Timing->accessMemory(
      S.Address, From.IsCached ? Path::CachedRead : Path::UncachedRead,
      collect(*O, W, AddressOf), Layout ? Layout->bytes() : 4);
}

static void observeWrite(const Op *O, const Wave &W, const Site &S) {
  const isa::ExportInst &X = S.Cf->Export;
  if (S.Cf->Info->Kind == isa::CfInfo::Scratch)
    return observeScratch(*O, W, Path::FastWrite, X.Scratch, 1);
  const Surface &To = W.Surfaces[S.Surface];
  uint64_t Unit = getStoreUnit(X.Op) ? getStoreUnit(X.Op) : To.Pitch[0];
  auto AddressOf = [&](unsigned Lane) {
    if (To.Shape == Surface::Buffer)
      return To.Address + (W.source(*O, 1, Lane) * Unit);
    return locateTexel(
        To, [&](unsigned Axis) { return int32_t(W.source(O[Axis], 1, Lane)); });
  };
  W.Timing->accessMemory(
      S.Address,
      S.Cf->Op == isa::CfOp::MEM_RAT_CACHELESS ? Path::FastWrite
                                               : Path::CompleteWrite,
      collect(*O, W, AddressOf),
      storesDwords(X.Op) ? 4 * std::bit_width(X.ComponentMask) : Unit);
}

static void observeLocal(const Op &O, const Wave &W, const isa::AluInst &I) {
  auto First = [&](unsigned Lane) { return W.source(O, 0, Lane); };
  auto Second = [&](unsigned Lane) {
    return I.Op == AluOp::LDS_READ2_RET ? W.source(O, 1, Lane)
                                        : First(Lane) + (I.LdsOffset * 4);
  };
  const LaneAddresses Sets[] = {collect(O, W, First), collect(O, W, Second)};
  bool IsDouble = I.Op == AluOp::LDS_READ2_RET || I.Op == AluOp::LDS_WRITE_REL;
  W.Timing->accessLocal(I.Address, *W.Owner->Model, {Sets, IsDouble ? 2U : 1U},
                        I.Op == AluOp::LDS_READ2_RET || I.Info->Sources == 1);
}

const Op *observe(const Op *O, Wave &W) {
  if (W.Timing) {
    const Site &S = W.site(O[1]);
    if (S.Alu)
      observeLocal(O[1], W, *S.Alu);
    else
      (S.Fetch ? observeFetch : observeWrite)(O + 1, W, S);
  }
  R600_CONTINUE_AT(O + 1);
}

} // namespace r600::card::ops
