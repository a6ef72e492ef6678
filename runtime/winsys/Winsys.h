// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Where buffers live and command streams go, as in Mesa. Nothing above this
/// layer knows whether that is a Radeon or the simulator.

#ifndef R600_CLOVER_RUNTIME_WINSYS_WINSYS_H
#define R600_CLOVER_RUNTIME_WINSYS_WINSYS_H

#include "AMDGPUClover/Format/Executable.h"
#include "common/Device.h"
#include <memory>
#include <span>
#include <variant>

namespace r600::winsys {

enum class Domain : uint8_t {
  /// The card's own memory, out of the host's reach.
  Vram,
  /// The same, where the host can write slowly and should not read.
  VisibleVram,
  /// The host's memory, which the card reaches across the bus.
  Gtt
};

struct BufferObject {
  virtual ~BufferObject() = default;

  size_t Size = 0;
  /// Null in Domain::Vram.
  uint8_t *Data = nullptr;
  Domain Home = Domain::Gtt;
};

struct DispatchLabel {
  std::string_view Binary;
  const llvm::clover::KernelDescriptor *Kernel;
  /// The code that the driver has put first. None in a launch's first slice.
  uint32_t PrologueBytes;
  /// A device that stops the launch says why here, and runs the rest.
  std::optional<Fault> *Failure;
};

struct TransferLabel {
  enum KindType : uint8_t { Upload, Download, Copy, Fill } Kind;
  size_t Bytes;
};

using Label = std::variant<DispatchLabel, TransferLabel>;

struct Submission {
  std::vector<uint32_t> Stream;
  /// The first carries the fence, and no other stream may have it.
  std::vector<const BufferObject *> Buffers;
  /// What each dispatch and transfer is for, in their order.
  std::vector<Label> Labels;
};

/// Any thread may call it. It throws DeviceError.
class Winsys {
public:
  virtual ~Winsys() = default;

  virtual std::unique_ptr<BufferObject> createBuffer(size_t Bytes,
                                                     Domain Where) = 0;
  /// Returns when the stream has run.
  virtual void submit(Submission &Work) = 0;
  virtual uint64_t readTimer() = 0;
  virtual Debugging debugging() const { return {}; }

  DeviceInfo Info;
};

using WinsysList = std::vector<std::unique_ptr<Winsys>>;

/// Opens those that the settings ask for.
WinsysList openDevices();
/// What the user is told if the settings name the simulator although there is a
/// Radeon. A tool that has made that choice for them says why here.
std::string &reasonForSimulator();
/// Returns the chip of the machine's first Radeon, be that usable or not.
const isa::Chip *findRadeon();
/// Says on standard error why any other Radeon is of no use.
WinsysList openRadeons(size_t Limit = SIZE_MAX);
/// The simulator defines this. A program that does not link it links
/// LoadSimulator.cpp instead.
std::unique_ptr<Winsys> openSimulator(const isa::Chip &C);

} // namespace r600::winsys

#endif // R600_CLOVER_RUNTIME_WINSYS_WINSYS_H
