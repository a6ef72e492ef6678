// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// One dispatch, with everything that the command stream bound for it.

#ifndef R600_CLOVER_SIMULATOR_CARD_LAUNCH_H
#define R600_CLOVER_SIMULATOR_CARD_LAUNCH_H

#include "simulator/card/Options.h"
#include "simulator/ops/Sampler.h"
#include "simulator/translator/Kernel.h"
#include <span>

namespace r600::card {

struct Launch {
  const Kernel *Code = nullptr;
  const Options *Settings = nullptr;
  const timing::Machine *Model = nullptr;
  unsigned WaveSize = 0;
  unsigned Gprs = 0;
  unsigned StackEntries = 0;
  /// How many a shader engine can hold at once.
  unsigned WavesOfEngine = 0;
  std::array<uint32_t, 3> Groups = {};
  std::array<uint32_t, 3> GroupSize = {};
  uint32_t LdsBytes = 0;
  uint32_t ScratchDwords = 0;

  /// These follow the kernel's lists.
  std::vector<uint32_t> Uniforms;
  std::vector<Surface> Surfaces;
  std::vector<Sampler> Samplers;

  /// For the checking mode: RAT 0, and the buffers that the driver put there.
  std::span<const uint8_t> Pool;
  std::vector<std::span<const uint8_t>> Buffers;

  uint32_t itemsPerGroup() const {
    return GroupSize[0] * GroupSize[1] * GroupSize[2];
  }
  unsigned wavesPerGroup() const { return divideUp(itemsPerGroup(), WaveSize); }
  uint64_t groupCount() const {
    return uint64_t(Groups[0]) * Groups[1] * Groups[2];
  }
};

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_CARD_LAUNCH_H
