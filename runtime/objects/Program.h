// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Programs. Whatever it starts from, a program runs as a Clover binary.

#ifndef R600_CLOVER_RUNTIME_OBJECTS_PROGRAM_H
#define R600_CLOVER_RUNTIME_OBJECTS_PROGRAM_H

#include "compiler/Compiler.h"
#include "objects/Context.h"
#include "llvm/ADT/MapVector.h"

namespace r600::opencl {

using Program = _cl_program;

/// An executable, uploaded and ready to launch.
using LoadedProgram = std::shared_ptr<pipe::ComputeProgram>;

/// What a program has for one device.
struct Build {
  explicit Build(Device *Target) : Target(Target) {}

  /// Takes any kind of binary. After an error it has none.
  llvm::Error setBinary(llvm::StringRef Given);
  /// Runs the compiler, and keeps its result and its log. With \p KeepsInput, a
  /// failure leaves the binary as it was.
  bool compile(CompileJob Job, bool KeepsInput);

  Device *Target;
  std::string Binary;
  cl_program_binary_type BinaryType = CL_PROGRAM_BINARY_TYPE_NONE;
  LoadedProgram Loaded;
  /// Those that a program can see.
  llvm::MapVector<llvm::StringRef, const pipe::KernelDescriptor *> Kernels;
  cl_build_status Status = CL_BUILD_NONE;
  std::string Options;
  std::string Log;
};

} // namespace r600::opencl

struct _cl_program : r600::opencl::Object<_cl_program, CL_INVALID_PROGRAM> {
  /// Throws CL_INVALID_DEVICE.
  r600::opencl::Build &on(const _cl_device_id *D);
  /// Under the lock. Throws CL_INVALID_PROGRAM_EXECUTABLE if there are none.
  std::vector<const r600::opencl::Build *> executables() const;

  r600::opencl::Ref<_cl_context> Owner;
  r600::opencl::DeviceList Devices;
  enum OriginKind : uint8_t {
    FromSource,
    FromIL,
    FromBinary,
    FromLink
  } Origin = FromSource;
  /// The source or the IL.
  std::string Input;

  struct Specialization {
    size_t Bytes = 0;
    std::optional<uint64_t> Value;
  };

  /// While it has any, it cannot be built again.
  std::atomic<unsigned> Kernels = 0;

  /// Guards all below.
  std::mutex Lock;
  std::map<cl_uint, Specialization> SpecializationConstants;
  /// One for each of its devices.
  std::vector<r600::opencl::Build> Builds;
};

#endif // R600_CLOVER_RUNTIME_OBJECTS_PROGRAM_H
