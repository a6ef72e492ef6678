// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Machine code on the card. It suits Mesa and any arguments as it comes, and
/// this fits it to what our driver knows.

#ifndef R600_CLOVER_RUNTIME_PIPE_COMPUTEPROGRAM_H
#define R600_CLOVER_RUNTIME_PIPE_COMPUTEPROGRAM_H

#include "pipe/State.h"

namespace r600::pipe {

/// The constant buffer that holds the id of a slice's first work-group.
constexpr unsigned FirstGroupBuffer = 1;

class ComputeProgram {
public:
  /// Throws a Fault if a kernel that must be fitted cannot be decoded.
  ComputeProgram(Winsys &W, const ComputeState &State);

  const BufferObject &code() const { return *Code; }
  /// Returns where the kernel at \p Pc is, for a launch whose arguments overlap
  /// or do not.
  uint32_t findKernel(uint32_t Pc, bool ArgumentsOverlap) const {
    return Pc + (ArgumentsOverlap ? 0 : DisjointOffset);
  }
  /// Returns a copy of the kernel at \p Start that first adds the three dwords
  /// of FirstGroupBuffer to its group's id. For one thread at a time.
  const BufferObject &withFirstGroup(uint32_t Start) const;

private:
  std::unique_ptr<BufferObject> upload(std::span<const uint8_t> From) const;

  Winsys &Device;
  /// What Code holds, which the host should not read back.
  std::vector<uint8_t> Bytes;
  /// Where the second copy starts, if there is one.
  uint32_t DisjointOffset = 0;
  std::unique_ptr<BufferObject> Code;
  mutable std::map<uint32_t, std::unique_ptr<BufferObject>> WithFirstGroup;
};

} // namespace r600::pipe

#endif // R600_CLOVER_RUNTIME_PIPE_COMPUTEPROGRAM_H
