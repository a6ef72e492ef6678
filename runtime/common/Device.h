// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What a winsys says of its device, and how the device can fail. Both pass
/// through the driver unchanged.

#ifndef R600_CLOVER_RUNTIME_COMMON_DEVICE_H
#define R600_CLOVER_RUNTIME_COMMON_DEVICE_H

#include "AMDGPUClover/ISA/Support.h"
#include <array>
#include <optional>

namespace r600 {

/// Addresses with the top bit set are for constant tables.
constexpr size_t MaxPoolBytes = size_t(1) << 31;
/// The read-only caches, and how addresses are spread over memory's channels.
constexpr unsigned LineBytes = 64, L1Bytes = 8 << 10,
                   L2BytesOfChannel = 64 << 10, InterleaveBytes = 256;

struct DeviceInfo {
  const isa::Chip *Chip = nullptr;
  /// What users must be told beside the chip's name, if anything.
  const char *Remark = "";
  unsigned ComputeUnits = 1;
  unsigned QuadPipes = 4;
  unsigned Megahertz = 0;
  unsigned TimerKilohertz = 0;
  /// How much memory the kernels' buffers may take together.
  size_t PoolBytes = 0;
  /// The largest buffer that VRAM holds beside the screen.
  size_t VramBytes = SIZE_MAX;
  /// The bus, the device and the function.
  std::optional<std::array<uint8_t, 3>> PciPlace = {};
  /// 0 if it is on no bus.
  uint16_t PciId = 0;
  /// Whether it stops wrong code by itself, and understands probes.
  bool ChecksCode = false;
};

/// What a device asks for while somebody watches it. By default, nothing.
struct Debugging {
  /// Each launch in one dispatch, however large or slow.
  bool WantsWholeLaunches = false;
  /// Programs built with -fsanitize=, and UnsetPattern in new buffers.
  bool WantsProbes = false;
  bool WantsSource = false;
};
constexpr uint32_t UnsetPattern = 0xFFA5E7D1;

struct DeviceError : std::runtime_error {
  enum KindType : uint8_t {
    Unavailable,
    OutOfMemory,
    /// It is damaged, for another device, or not machine code.
    BadProgram,
    /// The kernel breaks a rule, and could hang the device.
    UnsafeKernel,
    /// A stream was refused, or did not reach its end.
    StreamFailed
  };

  DeviceError(KindType Kind, const std::string &Reason,
              std::optional<Fault> Cause = {})
      : runtime_error(Reason), Kind(Kind), Cause(std::move(Cause)) {}

  KindType Kind;
  std::optional<Fault> Cause;
};

} // namespace r600

#endif // R600_CLOVER_RUNTIME_COMMON_DEVICE_H
