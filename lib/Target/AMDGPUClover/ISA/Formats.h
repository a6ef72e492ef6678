//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The memory layouts that buffers, textures and RATs can have.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_FORMATS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_FORMATS_H

#include <cstdint>

namespace r600::isa {

/// Equal components, the first at the lowest address.
struct Layout {
  const char *Name;
  uint8_t Code;
  uint8_t Components;
  uint8_t ComponentBytes;
  bool IsFloat;

  unsigned bytes() const { return Components * ComponentBytes; }
};

inline constexpr Layout Layouts[] = {
    {"8", 0x01, 1, 1, false},
    {"16", 0x05, 1, 2, false},
    {"16_FLOAT", 0x06, 1, 2, true},
    {"8_8", 0x07, 2, 1, false},
    {"32", 0x0D, 1, 4, false},
    {"32_FLOAT", 0x0E, 1, 4, true},
    {"16_16", 0x0F, 2, 2, false},
    {"16_16_FLOAT", 0x10, 2, 2, true},
    {"8_8_8_8", 0x1A, 4, 1, false},
    {"32_32", 0x1D, 2, 4, false},
    {"32_32_FLOAT", 0x1E, 2, 4, true},
    {"16_16_16_16", 0x1F, 4, 2, false},
    {"16_16_16_16_FLOAT", 0x20, 4, 2, true},
    {"32_32_32_32", 0x22, 4, 4, false},
    {"32_32_32_32_FLOAT", 0x23, 4, 4, true},
    {"32_32_32", 0x2F, 3, 4, false},
    {"32_32_32_FLOAT", 0x30, 3, 4, true},
};

constexpr const Layout *findLayout(unsigned Code) {
  for (const Layout &L : Layouts)
    if (L.Code == Code)
      return &L;
  return nullptr;
}

constexpr const Layout *findLayout(unsigned Components, unsigned ComponentBytes,
                                   bool IsFloat) {
  for (const Layout &L : Layouts)
    if (L.Components == Components && L.ComponentBytes == ComponentBytes &&
        L.IsFloat == IsFloat)
      return &L;
  return nullptr;
}

} // namespace r600::isa

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_ISA_FORMATS_H
