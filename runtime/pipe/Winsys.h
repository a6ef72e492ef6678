// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Where buffers live and command streams go: the software card, or a radeon
/// device.

#ifndef R600_CLOVER_RUNTIME_PIPE_WINSYS_H
#define R600_CLOVER_RUNTIME_PIPE_WINSYS_H

#include "AMDGPUClover/ISA/Support.h"
#include "card/Options.h"
#include <array>
#include <memory>
#include <optional>
#include <span>

namespace r600::pipe {

enum class Domain : uint8_t {
  /// The card's own memory, out of the host's reach.
  Vram,
  /// The same, where the host can write slowly and should not read.
  VisibleVram,
  /// The host's memory, which the card reaches across the bus.
  Gtt
};

class BufferObject {
public:
  virtual ~BufferObject() = default;

  size_t Size = 0;
  /// Null in Domain::Vram.
  uint8_t *Data = nullptr;
  Domain Home = Domain::Gtt;
};

/// Addresses with the top bit set are for constant tables.
constexpr size_t MaxPoolBytes = size_t(1) << 31;

struct DeviceInfo {
  const isa::Chip *Chip = nullptr;
  bool IsSimulated = false;
  unsigned ComputeUnits = 1;
  unsigned QuadPipes = 4;
  /// In MHz.
  unsigned Clock = 0;
  /// The rate of timestamps, in kHz.
  unsigned TimerRate = 0;
  /// How much memory the kernels' buffers may take together.
  size_t PoolBytes = 0;
  /// The largest buffer that VRAM holds beside the screen.
  size_t VramBytes = SIZE_MAX;
  /// The bus, the device and the function.
  std::optional<std::array<uint8_t, 3>> PciPlace = {};
  /// 0 if it is on no bus.
  uint16_t PciId = 0;
};

/// Any thread may call it.
class Winsys {
public:
  virtual ~Winsys() = default;

  /// Throws std::bad_alloc.
  virtual std::unique_ptr<BufferObject> createBuffer(size_t Bytes,
                                                     Domain Where) = 0;
  /// Says that part of a buffer has come into use, or is no longer needed.
  virtual void advise(const BufferObject &Buffer, size_t Offset, size_t Bytes,
                      bool InUse) {}
  /// Waits for the fence of the first buffer, which no other stream may have.
  /// Throws std::bad_alloc if the buffers find no room, and std::runtime_error
  /// if the stream failed.
  virtual void submit(std::span<uint32_t> Stream,
                      std::span<const BufferObject *const> Buffers) = 0;
  virtual uint64_t readTimer() = 0;
  /// Null unless the device is the software card.
  virtual card::Options *cardOptions() { return nullptr; }

  DeviceInfo Info;
};

std::unique_ptr<Winsys> openSoftwareCard(const isa::Chip &C);

/// Opens up to \p Limit cards, and tells \p Refused why any other is of no use.
std::vector<std::unique_ptr<Winsys>>
openRadeons(size_t Limit, const std::function<void(const char *)> &Refused);

} // namespace r600::pipe

#endif // R600_CLOVER_RUNTIME_PIPE_WINSYS_H
