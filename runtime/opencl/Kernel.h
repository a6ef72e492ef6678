// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Kernels, their arguments and their launch.

#ifndef R600_CLOVER_RUNTIME_OPENCL_KERNEL_H
#define R600_CLOVER_RUNTIME_OPENCL_KERNEL_H

#include "opencl/Memory.h"
#include "opencl/Program.h"
#include "opencl/Queue.h"

namespace r600::opencl {

using Kernel = _cl_kernel;

struct Argument {
  bool IsSet = false;
  /// A scalar's bytes, or a sampler's CLK_ flags.
  llvm::SmallVector<uint8_t, 16> Value;
  /// As the specification says, setting it takes no reference.
  Memory *Object = nullptr;
  size_t LocalBytes = 0;
};

struct NDRange {
  cl_uint Dimensions = 1;
  std::array<uint32_t, 3> Offset = {0, 0, 0};
  std::array<uint32_t, 3> Global = {1, 1, 1};
  std::array<uint32_t, 3> Local = {1, 1, 1};
};

uint32_t toSamplerFlags(const Sampler &S);
/// Takes a type's name in OpenCL C. Returns 0 if it is not an image's.
cl_mem_object_type imageTypeOf(llvm::StringRef TypeName);

/// The bytes of LDS that a launch with the present arguments takes.
uint64_t localMemoryUse(const Kernel &K);

/// What its registers and its stack allow.
uint32_t maxGroupSize(const Kernel &K);

/// Captures the present arguments.
Action prepareLaunch(const Kernel &K, const NDRange &Range);

} // namespace r600::opencl

struct _cl_kernel : r600::opencl::Object<_cl_kernel, CL_INVALID_KERNEL> {
  r600::opencl::Ref<_cl_program> Source;
  std::shared_ptr<const r600::opencl::LoadedProgram> Loaded;
  const llvm::clover::Kernel *Info = nullptr;
  /// The explicit ones.
  std::vector<r600::opencl::Argument> Arguments;
};

#endif // R600_CLOVER_RUNTIME_OPENCL_KERNEL_H
