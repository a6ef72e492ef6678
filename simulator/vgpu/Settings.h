// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// How the clover-vgpu command instructs the library that it preloads.

#ifndef R600_CLOVER_SIMULATOR_VGPU_SETTINGS_H
#define R600_CLOVER_SIMULATOR_VGPU_SETTINGS_H

#include "AMDGPUClover/ISA/Support.h"
#include <vector>

namespace r600::vgpu {

struct Settings {
  /// The machine's cards.
  std::vector<const isa::Chip *> Chips;
  /// Whether the program has no permission to open their nodes.
  bool Deny = false;
  /// Zero is what a typical card with the chip has.
  unsigned VramMebibytes = 0;
  /// After so long, a submission counts as a lock-up. Zero is never.
  unsigned LockupMilliseconds = 0;
  /// Which request for memory, which ioctl and which submission of each card is
  /// to fail, counting from 1.
  unsigned NoMemoryAt = 0, InterruptAt = 0, ResetAt = 0;
  /// The file that lists submissions, if any.
  std::string Log;

  /// Puts them into the environment.
  void publish() const;
  /// A program that clover-vgpu did not start gets no cards.
  static Settings read();
};

} // namespace r600::vgpu

#endif // R600_CLOVER_SIMULATOR_VGPU_SETTINGS_H
