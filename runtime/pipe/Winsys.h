// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Where buffers live and command streams go: the software card, or a radeon
/// device.

#ifndef R600_CLOVER_RUNTIME_PIPE_WINSYS_H
#define R600_CLOVER_RUNTIME_PIPE_WINSYS_H

#include "card/Options.h"
#include "isa/Chip.h"
#include <memory>

namespace r600::pipe {

/// Memory that both the host and the card can reach.
class BufferObject {
public:
  virtual ~BufferObject() = default;
  std::span<uint8_t> Bytes;
};

struct DeviceInfo {
  const isa::Chip *Chip = nullptr;
  bool IsSimulated = false;
  unsigned ComputeUnits = 1;
  unsigned QuadPipes = 4;
  /// In MHz, or 0 if there is no clock to report.
  unsigned Clock = 0;
  /// How much memory the kernels' buffers may take together.
  size_t PoolBytes = 0;
};

class Winsys {
public:
  virtual ~Winsys() = default;

  /// Throws std::bad_alloc.
  virtual std::unique_ptr<BufferObject> createBuffer(size_t Bytes) = 0;
  /// Says that part of a buffer has come into use, or is no longer needed.
  virtual void advise(std::span<uint8_t> Range, bool InUse) {}
  /// Returns when the stream has run. Throws std::runtime_error if it failed.
  virtual void submit(std::span<uint32_t> Stream,
                      std::span<const BufferObject *const> Buffers) = 0;
  /// Null unless the device is the software card.
  virtual card::Options *cardOptions() { return nullptr; }

  DeviceInfo Info;
};

std::unique_ptr<Winsys> openSoftwareCard(const isa::Chip &C);
/// Throws std::runtime_error, which says why no card can be used.
std::unique_ptr<Winsys> openRadeonDevice();

} // namespace r600::pipe

#endif // R600_CLOVER_RUNTIME_PIPE_WINSYS_H
