// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Fast paths for the unfiltered texels of two-dimensional images with 32-bit
/// components. Other images, and lanes outside, are left to LaneOps.cpp.

#include "simulator/card/Launch.h"
#include "simulator/ops/Handlers.h"
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simulator/ops/ImageOps.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace r600::card::ops::HWY_NAMESPACE {
namespace {

#include "simulator/ops/Vectors.inc"

#include "simulator/ops/Elements.inc"

/// Returns the number of components, or 0 for an image with no fast path.
HWY_INLINE unsigned plainComponents(const Surface &Image) {
  bool IsPlain = Image.Shape == Surface::Plane && Image.Format.isRaw() &&
                 Image.Format.Layout->ComponentBytes == 4 &&
                 Image.Size[1] * Image.Pitch[1] <= UINT32_MAX &&
                 Image.Size[0] * Image.Pitch[0] <= Image.Pitch[1];
  return IsPlain ? Image.Format.Layout->Components : 0;
}

/// Returns false if a lane is outside the image.
HWY_INLINE bool findOffsets(const Surface &Image, VU X, VU Y, LaneMask Lanes,
                            VU &Offsets) {
  Offsets =
      (X * hn::Set(DU, Image.Pitch[0])) + (Y * hn::Set(DU, Image.Pitch[1]));
  return (Lanes & ~toBits(hn::And(X < hn::Set(DU, Image.Size[0]),
                                  Y < hn::Set(DU, Image.Size[1])))) == 0;
}

/// What ElementFormat::select does, for N components.
template <unsigned N>
HWY_INLINE VU select(const Surface &Image, const VU (&Values)[N],
                     unsigned Chan) {
  uint8_t Selector = Image.Select[Chan];
  if (Selector < N)
    return Values[Selector];
  bool IsOne = Selector == 3 || Selector == isa::SelectOne;
  return hn::Set(DU, IsOne ? Image.Format.one() : 0);
}

template <unsigned N>
HWY_INLINE LaneMask readTexels(const Op *O, Wave &W, const Surface &Image,
                               auto ToIndex) {
  return forEachVector(W.lanes(*O), [&](size_t First, LaneMask Lanes) HWY_ATTR {
    VU Offsets;
    VU Values[N];
    if (!findOffsets(Image, ToIndex(SourceRow(W, O[0], 0).at(First), 0),
                     ToIndex(SourceRow(W, O[1], 0).at(First), 1), Lanes,
                     Offsets) ||
        !loadVector<uint32_t>(Offsets, Lanes, Image, Values))
      return false;
    for (unsigned Chan = 0; Chan != 4; ++Chan)
      blendInto(W.row(O[Chan].Dst) + First, select(Image, Values, Chan), Lanes);
    return true;
  });
}

HWY_INLINE void readImage(const Op *O, Wave &W, auto ToIndex) {
  const Surface &Image = W.Surfaces[W.site(*O).Surface];
  unsigned Components = plainComponents(Image);
  LaneMask Pending = Components == 4   ? readTexels<4>(O, W, Image, ToIndex)
                     : Components == 1 ? readTexels<1>(O, W, Image, ToIndex)
                                       : W.lanes(*O);
  if (Pending != 0)
    fetchTexture(O, W, Pending);
}

HWY_FLATTEN const Op *loadTexel(const Op *O, Wave &W) {
  readImage(O, W, [](VU Index, unsigned) HWY_ATTR { return Index; });
  R600_CONTINUE_AT(O + 4);
}

HWY_FLATTEN const Op *sampleTexel(const Op *O, Wave &W) {
  const Site &S = W.site(*O);
  const Sampler &Settings = W.Owner->Samplers[S.Companion];
  if (Settings.Linear || !Settings.Truncate)
    R600_TAIL_CALL return byLane<fetchTexture, 4>(O, W);
  readImage(O, W, [&](VU Coordinate, unsigned Axis) HWY_ATTR {
    auto Size = float(W.Surfaces[S.Surface].Size[Axis]);
    VF Texels = hn::BitCast(DF, Coordinate) *
                hn::Set(DF, S.Fetch->Normalized[Axis] ? Size : 1);
    Texels = roundDown(hn::IfThenZeroElse(hn::IsNaN(Texels), Texels));
    if (Settings.Clamp[Axis] == pm4::sampler::ToEdge)
      Texels = hn::Max(hn::Min(Texels, hn::Set(DF, Size - 1)), hn::Zero(DF));
    return hn::BitCast(DU, hn::ConvertTo(DI, Texels));
  });
  R600_CONTINUE_AT(O + 4);
}

template <unsigned N>
HWY_INLINE LaneMask writeTexels(const Op *O, Wave &W, const Surface &Image) {
  return forEachVector(W.lanes(*O), [&](size_t First, LaneMask Lanes) HWY_ATTR {
    VU Data[4];
    for (unsigned Chan = 0; Chan != 4; ++Chan)
      Data[Chan] = SourceRow(W, O[Chan], 0).at(First);
    VU Values[N];
    for (unsigned I = 0; I != N; ++I)
      Values[I] = select(Image, Data, I);
    VU Offsets;
    return findOffsets(Image, SourceRow(W, O[0], 1).at(First),
                       SourceRow(W, O[1], 1).at(First), Lanes, Offsets) &&
           storeVector<1>(Offsets, Lanes, Image, Values);
  });
}

HWY_FLATTEN const Op *storeTexel(const Op *O, Wave &W) {
  const Surface &Image = W.Surfaces[W.site(*O).Surface];
  unsigned Components = plainComponents(Image);
  LaneMask Pending = Components == 4   ? writeTexels<4>(O, W, Image)
                     : Components == 1 ? writeTexels<1>(O, W, Image)
                                       : W.lanes(*O);
  if (Pending != 0)
    accessRat(O, W, Pending);
  R600_CONTINUE_AT(O + 4);
}

Handler selectImageAccess(ImageAccess Kind) {
  return Kind == ImageAccess::Load     ? loadTexel
         : Kind == ImageAccess::Sample ? sampleTexel
                                       : storeTexel;
}

} // namespace
} // namespace r600::card::ops::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "simulator/ops/HostVectors.h"

namespace r600::card::ops {

R600_EXPORT(selectImageAccess);

Handler findImageAccess(ImageAccess Kind) {
  return R600_DISPATCH(selectImageAccess)(Kind);
}

} // namespace r600::card::ops
#endif
