// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What a queue can be told to do. A command has all that it needs, and keeps
/// its objects alive.

#ifndef R600_CLOVER_RUNTIME_OBJECTS_COMMAND_H
#define R600_CLOVER_RUNTIME_OBJECTS_COMMAND_H

#include "objects/Memory.h"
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
  std::shared_ptr<pipe::ComputeProgram> Program;
  pipe::GridInfo Grid;
  /// One for each binding, which gets its resource only when the launch runs.
  std::vector<Ref<Memory>> Objects;
  /// Where in the input the addresses of the runtime's own buffers go.
  std::optional<size_t> PrintfPosition, LocalOverflowPosition;
  pipe::GridProgress Progress;
};

/// A marker or a barrier has nothing to do.
struct Command : std::variant<std::monostate, Copy, Fill, Migration, Launch> {
  using variant::variant;
};

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_OBJECTS_COMMAND_H
