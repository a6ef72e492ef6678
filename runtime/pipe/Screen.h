// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// All that the OpenCL objects see of a driver, in the manner of Gallium's pipe
/// interface. Any call may throw DeviceError.

#ifndef R600_CLOVER_RUNTIME_PIPE_SCREEN_H
#define R600_CLOVER_RUNTIME_PIPE_SCREEN_H

#include "AMDGPUClover/ISA/Validator.h"
#include "pipe/State.h"
#include <memory>
#include <span>

namespace r600::pipe {

/// Gallium's kinds of program, and ours: a Clover binary.
enum ShaderIr : uint8_t {
  PIPE_SHADER_IR_TGSI,
  PIPE_SHADER_IR_NIR,
  PIPE_SHADER_IR_BINARY
};

struct ComputeState {
  ShaderIr IrType;
  std::string_view Program;
};

/// A program on a device.
class ComputeProgram {
public:
  virtual ~ComputeProgram() = default;

  /// A line for each rule that a kernel breaks, down to \p Mildest.
  virtual std::string describeBreaches(isa::Severity Mildest) const = 0;
  /// Throws unless \p K can be given to the device.
  virtual void checkKernel(const KernelDescriptor &K) = 0;

  llvm::clover::Executable File;
};

/// Gathers commands, for one thread at a time. All that they refer to must live
/// until they have finished. Any call may finish those that came before it.
class Context {
public:
  virtual ~Context() = default;

  /// Gives \p R its memory, which may move other resources. Each command does
  /// that for itself too. Only one of a screen's contexts may be the first to
  /// use resources, or call trimMemory.
  virtual void makeResident(Resource &R) = 0;
  /// Gives the device's memory back, if most of it is unused.
  virtual void trimMemory() = 0;

  /// At most one of the places is on the host. That is read before the call
  /// returns, and written when the command finishes.
  virtual void copy(Place To, Place From, Extent Size) = 0;
  virtual void fill(Place To, std::span<const uint8_t> Pattern,
                    Extent Size) = 0;
  /// Adds the next work-groups. Returns false if they must finish before it
  /// takes the rest.
  virtual bool launchGrid(const GridInfo &Grid, GridProgress &Progress) = 0;
  /// \p Time gets the moment at which the device is done with all before, in
  /// nanoseconds of the host's steady clock.
  virtual void timestamp(uint64_t &Time) = 0;

  /// Submits the commands, and waits for them.
  virtual void finish() = 0;
  /// Forgets them, after a failure.
  virtual void discard() = 0;
  /// Counts the times that it has finished, with or without commands.
  virtual uint64_t generation() const = 0;
};

/// One device. Any thread may call it.
class Screen {
public:
  virtual ~Screen() = default;

  virtual const DeviceInfo &info() const = 0;
  virtual Debugging debugging() const = 0;
  virtual size_t freeBytes() const = 0;

  /// For kernels.
  virtual std::unique_ptr<Resource> createResource(size_t Bytes) = 0;
  /// In the host's memory, for transfers alone.
  virtual std::unique_ptr<Resource> createStaging(size_t Bytes) = 0;
  /// Checks a binary, and uploads it.
  virtual std::unique_ptr<ComputeProgram>
  createComputeState(const ComputeState &State) = 0;
  virtual std::unique_ptr<Context> createContext() = 0;
};

inline std::string describeWrongChip(const std::string &Built,
                                     const isa::Chip &C) {
  return format("the binary is for %s, and the device is %s; compile it with "
                "-mcpu=%s",
                Built.c_str(), C.Name, C.Name);
}

/// The driver defines this.
std::vector<std::unique_ptr<Screen>> openScreens();

} // namespace r600::pipe

#endif // R600_CLOVER_RUNTIME_PIPE_SCREEN_H
