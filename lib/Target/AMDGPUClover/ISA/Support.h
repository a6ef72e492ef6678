//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Bit fields, message formatting and the fault type that all hardware layers
/// share.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_SUPPORT_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_SUPPORT_H

#include "llvm/TargetParser/CloverTargetParser.h"
#include <cstdint>
#include <stdexcept>
#include <string>

namespace r600 {

namespace isa {
using llvm::clover::Chip;
} // namespace isa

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
  bool hasAddress() const { return DetailStart != 0; }
  uint32_t address() const { return Address; }
  /// The same fault, in a kernel that lacks the first \p Bytes of its code.
  Fault withoutPrologue(uint32_t Bytes) const;
  /// The message without the address.
  const char *detail() const { return what() + DetailStart; }

  /// Whether it is on standard error already.
  bool WasPrinted = false;

private:
  const char *Rule;
  uint32_t Address = 0;
  size_t DetailStart = 0;
};

} // namespace r600

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_SUPPORT_H
