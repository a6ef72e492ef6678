// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Bit fields, message formatting and the fault type that all hardware layers
/// share.

#ifndef R600_CLOVER_RUNTIME_ISA_SUPPORT_H
#define R600_CLOVER_RUNTIME_ISA_SUPPORT_H

#include <cstdint>
#include <stdexcept>
#include <string>

namespace r600 {

/// A bit field of a 32-bit word.
struct Field {
  unsigned Low;
  unsigned Width;

  constexpr uint32_t max() const { return uint32_t((1ULL << Width) - 1); }
  constexpr uint32_t get(uint32_t Word) const { return (Word >> Low) & max(); }
  constexpr uint32_t operator()(uint32_t Value) const {
    return (Value & max()) << Low;
  }
};

constexpr uint64_t divideUp(uint64_t Value, uint64_t Unit) {
  return (Value + Unit - 1) / Unit;
}

constexpr uint64_t alignUp(uint64_t Value, uint64_t Unit) {
  return divideUp(Value, Unit) * Unit;
}

/// Formats in the C locale, whichever one the host program has set.
[[gnu::format(printf, 1, 2)]] std::string format(const char *Format, ...);

/// Something that hardware would get wrong, or that the card does not model.
class Fault : public std::runtime_error {
public:
  Fault(const char *Rule, const std::string &Detail);
  /// \p Address counts bytes from the kernel's first instruction.
  Fault(const char *Rule, uint32_t Address, const std::string &Detail);

  /// The name under which docs/card.md lists the rule.
  const char *rule() const { return Rule; }

private:
  const char *Rule;
};

} // namespace r600

#endif // R600_CLOVER_RUNTIME_ISA_SUPPORT_H
