// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What a queue can be told to do. A command has all that it needs, and keeps
/// its objects alive.

#ifndef R600_CLOVER_RUNTIME_OPENCL_COMMAND_H
#define R600_CLOVER_RUNTIME_OPENCL_COMMAND_H

#include "opencl/Memory.h"
#include "opencl/Program.h"
#include <variant>

namespace r600::opencl {

/// A checked part of a memory object, or of the host's memory.
struct Box {
  Ref<Memory> Object;
  /// In an object, it counts from the start of its store.
  Place Start;
  Extent Size;
  /// From the start of the object.
  Extent Origin = {};
};

struct Copy {
  Box To, From;
};

struct Fill {
  Box To;
  std::vector<uint8_t> Pattern;
};

/// Brings parts to the host or to the queue's device.
struct Migration {
  std::vector<Box> Parts;
  bool ToHost;
  Store::Access How;
};

struct Launch {
  /// An object gets its address only when the launch runs.
  struct Binding {
    Ref<Memory> Object;
    llvm::clover::ArgType Type;
    /// Among the images of its kind, or in the input.
    size_t Position;
    /// A set of BufferUse.
    uint32_t Use;
  };

  std::shared_ptr<const LoadedProgram> Loaded;
  const llvm::clover::KernelDescriptor *Info;
  pipe::GridInfo Grid;
  std::vector<Binding> Bindings;
  /// Where in the input the addresses of the runtime's own buffers go.
  std::optional<size_t> PrintfPosition, LocalOverflowPosition;
};

/// A marker or a barrier has nothing to do.
struct Command : std::variant<std::monostate, Copy, Fill, Migration, Launch> {
  using variant::variant;
};

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_OPENCL_COMMAND_H
