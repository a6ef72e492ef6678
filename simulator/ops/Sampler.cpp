// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Samples the first level of a linear texture.

#include "simulator/ops/Sampler.h"
#include <algorithm>
#include <cmath>

namespace r600::card {

using namespace pm4::sampler;

/// The texture unit keeps eight bits of a coordinate's fraction.
constexpr int FractionBits = 8;
constexpr int64_t WholeTexel = 1 << FractionBits;

static int64_t toFixed(double Texels, bool Truncate) {
  constexpr double Limit = 0x1p52;
  double Scaled = (Texels * WholeTexel) + (Truncate ? 0 : 0.5);
  Scaled = std::isnan(Scaled) ? 0 : std::clamp(Scaled, -Limit, Limit);
  auto TowardZero = int64_t(Scaled);
  return TowardZero - (double(TowardZero) > Scaled);
}

/// Returns -1 for the border.
static int32_t address(int64_t Index, int64_t Size, ClampValue Mode) {
  if (Index >= 0 && Index < Size)
    return int32_t(Index);
  auto Modulo = [&](int64_t Period) {
    return ((Index % Period) + Period) % Period;
  };
  switch (Mode) {
  case Wrap:
    return int32_t(Modulo(Size));
  case Mirror:
    return int32_t(
        std::min(Modulo(2 * Size), (2 * Size) - 1 - Modulo(2 * Size)));
  case ToEdge:
    return Index < 0 ? 0 : int32_t(Size - 1);
  default:
    return -1;
  }
}

static Texel readOrBorder(const Surface &Image, const Sampler &S,
                          Coordinates At) {
  if (const uint8_t *Element = Image.elementAt(At))
    return Image.Format.read(Element);
  uint32_t Colour = S.Border == OpaqueWhite ? Image.Format.one() : 0;
  return {Colour, Colour, Colour,
          S.Border == TransparentBlack ? 0 : Image.Format.one()};
}

Texel sample(const Surface &Image, const Sampler &S, const isa::FetchInst &F,
             const Texel &At) {
  unsigned Axes = Image.dimensions();
  bool Linear = S.Linear && !Image.Format.yieldsIntegers();
  // The texels on both sides of the sample, and the weight of the second.
  Coordinates Near = {};
  Coordinates Far = {};
  std::array<float, 3> Weight = {};
  for (unsigned Axis = 0; Axis != Axes; ++Axis) {
    uint32_t Size = Image.Size[Axis];
    float Texels = asFloat(At[Axis]) * (F.Normalized[Axis] ? float(Size) : 1);
    int64_t Fixed =
        toFixed(Texels + (F.TexelOffset[Axis] * 0.5), S.Truncate && !Linear) -
        (Linear ? WholeTexel / 2 : 0);
    Near[Axis] = address(Fixed >> FractionBits, Size, S.Clamp[Axis]);
    if (Linear) {
      Far[Axis] = address((Fixed >> FractionBits) + 1, Size, S.Clamp[Axis]);
      Weight[Axis] = float(Fixed & S.WeightMask) / WholeTexel;
    }
  }
  if (Image.isArray())
    Near[2] = address(toFixed(asFloat(At[2]), true) >> FractionBits,
                      Image.Size[2], ToEdge);
  if (!Linear)
    return readOrBorder(Image, S, Near);

  std::array<float, 4> Sum = {};
  for (unsigned Corner = 0; Corner != 1U << Axes; ++Corner) {
    Coordinates Position = Near;
    float Share = 1;
    for (unsigned Axis = 0; Axis != Axes; ++Axis) {
      bool IsFar = (Corner >> Axis) & 1;
      Position[Axis] = IsFar ? Far[Axis] : Near[Axis];
      Share *= IsFar ? Weight[Axis] : 1 - Weight[Axis];
    }
    if (Share == 0)
      continue;
    Texel Value = readOrBorder(Image, S, Position);
    for (unsigned I = 0; I != 4; ++I)
      Sum[I] += Share * asFloat(Value[I]);
  }
  return std::bit_cast<Texel>(Sum);
}

} // namespace r600::card
