// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Converts between register values and the formats in memory.

#include "simulator/ops/Surface.h"
#include <algorithm>
#include <cmath>
#include <cstring>

namespace r600::card {

using isa::DataFormat;

template <typename T>
static void readIntegers(const ElementFormat &F, const uint8_t *Element,
                         Texel &Value) {
  constexpr float Largest = float(std::numeric_limits<T>::max());
  for (unsigned I = 0; I != F.Layout->Components; ++I) {
    T Raw;
    std::memcpy(&Raw, Element + (I * sizeof(T)), sizeof(T));
    if (F.isRaw())
      Value[I] = uint32_t(int64_t{Raw});
    else if (F.Number == DataFormat::Scaled)
      Value[I] = asBits(float(Raw));
    else
      Value[I] = asBits(std::max(float(Raw) / Largest, -1.0F));
  }
}

template <typename T>
static void writeIntegers(const ElementFormat &F, uint8_t *Element,
                          const Texel &Value) {
  constexpr T Least = std::numeric_limits<T>::min();
  constexpr T Largest = std::numeric_limits<T>::max();
  for (unsigned I = 0; I != F.Layout->Components; ++I) {
    int64_t Wide = F.Signed ? int64_t(int32_t(Value[I])) : Value[I];
    if (!F.isRaw()) {
      double Real = std::isnan(asFloat(Value[I])) ? 0 : asFloat(Value[I]);
      Wide = std::llrint(std::clamp(Real, -1.0, 1.0) * Largest);
    }
    T Raw = T(std::clamp<int64_t>(Wide, Least, Largest));
    std::memcpy(Element + (I * sizeof(T)), &Raw, sizeof(T));
  }
}

template <typename T> static void withSign(bool IsSigned, auto Visit) {
  if (IsSigned)
    return Visit(std::make_signed_t<T>{});
  Visit(T{});
}

/// Calls \p Visit with a value of the integer type that holds a component.
static void withComponentType(const ElementFormat &F, auto Visit) {
  switch (F.Layout->ComponentBytes) {
  case 1:
    return withSign<uint8_t>(F.Signed, Visit);
  case 2:
    return withSign<uint16_t>(F.Signed, Visit);
  default:
    return withSign<uint32_t>(F.Signed, Visit);
  }
}

static bool isHalf(const isa::Layout &L) {
  return L.IsFloat && L.ComponentBytes == 2;
}

static HostHalf toHalf(float Value, bool Truncates) {
  auto Nearest = HostHalf(Value);
  if (Truncates && std::fabs(float(Nearest)) > std::fabs(Value))
    return std::bit_cast<HostHalf>(
        uint16_t(std::bit_cast<uint16_t>(Nearest) - 1));
  return Nearest;
}

Texel ElementFormat::read(const uint8_t *Element) const {
  Texel Value = {0, 0, 0, one()};
  if (isHalf(*Layout)) {
    std::array<HostHalf, 4> Halves;
    std::memcpy(Halves.data(), Element, Layout->bytes());
    for (unsigned I = 0; I != Layout->Components; ++I)
      Value[I] = asBits(Halves[I]);
  } else {
    withComponentType(
        *this, [&]<typename T>(T) { readIntegers<T>(*this, Element, Value); });
  }
  return Value;
}

void ElementFormat::write(uint8_t *Element, const Texel &Value) const {
  if (isHalf(*Layout)) {
    std::array<HostHalf, 4> Halves;
    for (unsigned I = 0; I != 4; ++I)
      Halves[I] = toHalf(asFloat(Value[I]), Truncates);
    std::memcpy(Element, Halves.data(), Layout->bytes());
  } else {
    withComponentType(
        *this, [&]<typename T>(T) { writeIntegers<T>(*this, Element, Value); });
  }
}

Texel ElementFormat::select(const Texel &Value, isa::Swizzle Selectors) const {
  Texel Result;
  for (unsigned I = 0; I != 4; ++I)
    Result[I] = Selectors[I] < 4                 ? Value[Selectors[I]]
                : Selectors[I] == isa::SelectOne ? one()
                                                 : 0;
  return Result;
}

} // namespace r600::card
