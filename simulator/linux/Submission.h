// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What Linux's radeon driver does with a command stream before a card sees it.

#ifndef R600_CLOVER_SIMULATOR_LINUX_SUBMISSION_H
#define R600_CLOVER_SIMULATOR_LINUX_SUBMISSION_H

#include "AMDGPUClover/ISA/Support.h"
#include <span>

namespace r600::card {

/// A buffer object that a stream refers to.
struct Relocation {
  uint64_t Address;
  uint64_t Bytes;
};

constexpr size_t MaxStreamDwords = 64 * size_t(1024);

/// Applies the rules of the kernel's evergreen_cs.c, and turns the offsets in
/// \p Stream into addresses. Throws a Fault where the kernel returns EINVAL.
void checkAndRelocate(std::span<uint32_t> Stream,
                      std::span<const Relocation> Buffers, const isa::Chip &C);

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_LINUX_SUBMISSION_H
