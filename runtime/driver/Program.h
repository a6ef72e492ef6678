// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Machine code on the card. A binary suits Mesa and any arguments as it comes,
/// and this fits it to what our driver knows.

#ifndef R600_CLOVER_RUNTIME_DRIVER_PROGRAM_H
#define R600_CLOVER_RUNTIME_DRIVER_PROGRAM_H

#include "driver/Pacer.h"
#include "driver/Pool.h"
#include "pipe/Screen.h"
#include <set>

namespace r600::driver {

using pipe::KernelDescriptor;

/// The constant buffer that holds the id of a slice's first work-group, and the
/// size of the instructions that withFirstGroup puts before a kernel.
constexpr unsigned FirstGroupBuffer = 1, PrologueBytes = 16;

class Program final : public pipe::ComputeProgram {
public:
  /// \p Whole is what \p Read was read from.
  Program(Winsys &W, llvm::clover::Executable Read, std::string_view Whole);

  std::string describeBreaches(isa::Severity Mildest) const override;
  void checkKernel(const KernelDescriptor &K) override;

  /// Returns where \p K is, for a launch whose arguments overlap or do not.
  uint32_t findKernel(const KernelDescriptor &K, bool ArgumentsOverlap) const {
    return K.Symbol.CodeOffset + (ArgumentsOverlap ? 0 : DisjointOffset);
  }
  /// Returns a copy of the kernel at \p Start that first adds the three dwords
  /// of FirstGroupBuffer to its group's id. For one thread at a time.
  const BufferObject &withFirstGroup(uint32_t Start);

  const std::string Binary;
  std::unique_ptr<BufferObject> Code;
  /// For one thread at a time.
  std::map<const KernelDescriptor *, Pace> Paces;

private:
  std::unique_ptr<BufferObject> upload(std::span<const std::byte> From) const;

  Winsys &Device;
  /// What Code holds, which the host should not read back.
  std::vector<uint8_t> Bytes;
  /// Where the second copy starts, if there is one.
  uint32_t DisjointOffset = 0;
  std::map<uint32_t, std::unique_ptr<BufferObject>> WithFirstGroup;
  std::mutex CheckLock;
  std::set<const KernelDescriptor *> Checked;
};

} // namespace r600::driver

#endif // R600_CLOVER_RUNTIME_DRIVER_PROGRAM_H
