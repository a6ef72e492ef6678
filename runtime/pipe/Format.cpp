// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Converts a colour as write_image would.

#include "pipe/State.h"
#include "llvm/ADT/APFloat.h"
#include <bit>
#include <cmath>

namespace r600::pipe {

/// Returns the component in the low bits.
static uint64_t convert(const ImageFormat &F, uint32_t Given) {
  auto Real = std::bit_cast<float>(Given);
  unsigned Bits = 8 * F.ComponentBytes;
  if (F.Type == Channel::Float) {
    llvm::APFloat Value(Real);
    if (bool IsInexact; Bits == 16)
      Value.convert(llvm::APFloat::IEEEhalf(), llvm::APFloat::rmTowardZero,
                    &IsInexact);
    return Value.bitcastToAPInt().getZExtValue();
  }
  int64_t Least = F.isSigned() ? llvm::minIntN(Bits) : 0;
  int64_t Most = F.isSigned() ? llvm::maxIntN(Bits) : llvm::maxUIntN(Bits);
  int64_t Value = F.isSigned() ? int32_t(Given) : int64_t(Given);
  if (F.isNormalized()) {
    double Share = std::isnan(Real) ? 0 : std::clamp(Real, -1.0F, 1.0F);
    Value = std::llrint(Share * Most);
  }
  return std::clamp(Value, Least, Most);
}

std::vector<uint8_t> ImageFormat::pack(const void *Colour) const {
  std::array<uint32_t, 4> Channels;
  std::memcpy(Channels.data(), Colour, sizeof(Channels));
  if (Reversed)
    std::swap(Channels[0], Channels[2]);
  std::vector<uint8_t> Element(bytes());
  for (size_t I = 0; I != Components; ++I) {
    uint64_t Value = convert(*this, Channels[I]);
    std::memcpy(&Element[I * ComponentBytes], &Value, ComponentBytes);
  }
  return Element;
}

} // namespace r600::pipe
