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
  struct Buffer {
    bool holds(uint64_t Offset, uint64_t Count) const {
      return Start <= Offset && Offset + Count <= uint64_t(Start) + Bytes;
    }

    uint32_t Start, Bytes, Argument;
    bool IsReadable, IsWritable;
  };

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
  std::vector<Buffer> Buffers;

  uint32_t itemsPerGroup() const {
    return GroupSize[0] * GroupSize[1] * GroupSize[2];
  }
  unsigned wavesPerGroup() const { return divideUp(itemsPerGroup(), WaveSize); }
  uint64_t groupCount() const {
    return uint64_t(Groups[0]) * Groups[1] * Groups[2];
  }

  // For messages.
  std::string kernelName() const;
  std::string describeBuffer(const Buffer &B) const;
  /// Gives the global id, without the offset.
  std::string describeItem(uint64_t Group, uint64_t ItemInGroup) const;
  std::string describeItem(const Wave &W, unsigned Lane) const;
};

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_CARD_LAUNCH_H
