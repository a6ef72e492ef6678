// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Programs. Whatever it starts from, a program runs as a Clover binary.

#ifndef R600_CLOVER_RUNTIME_OPENCL_PROGRAM_H
#define R600_CLOVER_RUNTIME_OPENCL_PROGRAM_H

#include "AMDGPUClover/Format/Executable.h"
#include "opencl/Compiler.h"
#include "opencl/Context.h"
#include "llvm/ADT/StringMap.h"

namespace r600::opencl {

using Program = _cl_program;

/// An executable, uploaded and ready to launch.
struct LoadedProgram {
  llvm::clover::Executable File;
  llvm::StringMap<const llvm::clover::Kernel *> KernelsByName;
  std::unique_ptr<pipe::BufferObject> Code;

  /// A line for each piece of code that a real card may get wrong.
  std::string describeDoubts() const;
};

} // namespace r600::opencl

struct _cl_program : r600::opencl::Object<_cl_program, CL_INVALID_PROGRAM> {
  /// Takes any kind of binary. After an error the program has none.
  llvm::Error setBinary(llvm::StringRef Bytes);
  /// Runs the compiler, and keeps its result and its log.
  bool compile(const r600::opencl::CompileJob &Job);

  r600::opencl::Ref<_cl_context> Owner;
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

  /// Guards all below.
  std::mutex Lock;
  std::map<cl_uint, Specialization> SpecializationConstants;
  std::string Binary;
  cl_program_binary_type BinaryType = CL_PROGRAM_BINARY_TYPE_NONE;
  /// Kernels share it, which tells whether there are any.
  std::shared_ptr<const r600::opencl::LoadedProgram> Loaded;
  cl_build_status Status = CL_BUILD_NONE;
  std::string Options;
  std::string Log;
};

#endif // R600_CLOVER_RUNTIME_OPENCL_PROGRAM_H
