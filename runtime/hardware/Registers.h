// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The registers that a command stream has set.

#ifndef R600_CLOVER_RUNTIME_HARDWARE_REGISTERS_H
#define R600_CLOVER_RUNTIME_HARDWARE_REGISTERS_H

#include "hardware/Pm4.h"
#include <bitset>
#include <memory>

namespace r600::pm4 {

/// Another program may run between two streams, so a stream starts with nothing
/// set, and a register that it has not written reads as zero.
class Registers {
public:
  void clear() { Written.reset(); }
  /// Keeps only the configuration registers, which come first.
  void clearContext() {
    constexpr size_t Others = Count - (RegisterSpaces[0].End / 4);
    Written <<= Others;
    Written >>= Others;
  }
  void set(uint32_t Address, uint32_t Value) {
    Values[Address / 4] = Value;
    Written.set(Address / 4);
  }
  bool has(uint32_t Address) const { return Written[Address / 4]; }
  uint32_t operator[](uint32_t Address) const {
    return has(Address) ? Values[Address / 4] : 0;
  }

private:
  static constexpr size_t Count = 0x40000 / 4;
  std::unique_ptr<uint32_t[]> Values =
      std::make_unique_for_overwrite<uint32_t[]>(Count);
  std::bitset<Count> Written;
};

} // namespace r600::pm4

#endif // R600_CLOVER_RUNTIME_HARDWARE_REGISTERS_H
