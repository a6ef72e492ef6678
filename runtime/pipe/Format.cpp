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
  std::vector<uint8_t> Element(bytes());
  // A grey takes the red, which comes last here.
  for (unsigned Chan : {3, 2, 1, 0})
    if (size_t Index = findComponent(Chan); Index != Order.npos) {
      uint64_t Value = convert(*this, Channels[Chan]);
      std::memcpy(&Element[Index * ComponentBytes], &Value, ComponentBytes);
    }
  return Element;
}

} // namespace r600::pipe
