// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Access to rows as host vectors. Highway includes this once for each
/// instruction set, inside that set's namespace.

namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::ScalableTag<uint32_t> DU;
constexpr hn::ScalableTag<int32_t> DI;
constexpr hn::ScalableTag<float> DF;
using VU = hn::Vec<decltype(DU)>;
using VI = hn::Vec<decltype(DI)>;
using VF = hn::Vec<decltype(DF)>;

constexpr unsigned VectorLanes = hn::MaxLanes(DU);
constexpr LaneMask WholeVector = (LaneMask(1) << VectorLanes) - 1;
static_assert(VectorLanes * 4 <= UniformBytes);

class SourceRow {
public:
  HWY_INLINE SourceRow(const Wave &W, const Op &O, unsigned N)
      : Data(W.row(O.Src[N])), Stride(O.Stride[N]) {}

  HWY_INLINE VU at(size_t Lane) const {
    return hn::Load(DU, Data + (Lane * Stride));
  }

private:
  const uint32_t *Data;
  size_t Stride;
};

HWY_INLINE auto toMask(LaneMask Lanes) {
  return hn::LoadMaskBits(DU, reinterpret_cast<const uint8_t *>(&Lanes));
}

HWY_INLINE LaneMask toBits(auto Mask) {
  LaneMask Bits = 0;
  hn::StoreMaskBits(DU, hn::RebindMask(DU, Mask),
                    reinterpret_cast<uint8_t *>(&Bits));
  return Bits;
}

HWY_INLINE void blendInto(uint32_t *Vector, VU Value, LaneMask Lanes) {
  hn::Store(hn::IfThenElse(toMask(Lanes), Value, hn::Load(DU, Vector)), DU,
            Vector);
}

// Highway's own rounding differs between instruction sets: without SSE4 it
// loses the sign of a zero, and does not take a denormal for one.

HWY_INLINE VF roundToEven(VF X) {
  // From here on, floats have no fraction.
  VF Limit = hn::Set(DF, 0x1p23F);
  VF Rounded = hn::CopySign((hn::Abs(X) + Limit) - Limit, X);
  return hn::IfThenElse(hn::Abs(X) < Limit, Rounded, X);
}

HWY_INLINE VF roundDown(VF X) {
  VF Nearest = roundToEven(X);
  return hn::IfThenElse(Nearest > X, Nearest - hn::Set(DF, 1), Nearest);
}

HWY_INLINE VF roundUp(VF X) { return hn::Neg(roundDown(hn::Neg(X))); }

HWY_INLINE VF roundToZero(VF X) {
  return hn::CopySign(roundDown(hn::Abs(X)), X);
}
