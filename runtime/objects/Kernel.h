// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Kernels, their arguments and their launch.

#ifndef R600_CLOVER_RUNTIME_OBJECTS_KERNEL_H
#define R600_CLOVER_RUNTIME_OBJECTS_KERNEL_H

#include "objects/Memory.h"
#include "objects/Program.h"
#include "objects/Queue.h"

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

/// A kernel's code for one device.
struct KernelCode {
  Device *Target;
  LoadedProgram Loaded;
  const llvm::clover::KernelDescriptor *Info;
};

struct NDRange {
  cl_uint Dimensions = 1;
  std::array<uint32_t, 3> Offset = {0, 0, 0};
  std::array<uint32_t, 3> Global = {1, 1, 1};
  std::array<uint32_t, 3> Local = {1, 1, 1};
};

std::string describeArgument(const llvm::clover::KernelDescriptor &K,
                             unsigned Index);
uint32_t toSamplerFlags(const Sampler &S);
/// Takes a type's name in OpenCL C. Returns 0 if it is not an image's.
cl_mem_object_type imageTypeOf(llvm::StringRef TypeName);

/// The bytes of LDS that a launch with the present arguments takes.
uint64_t localMemoryUse(const Kernel &K, const KernelCode &Code);

/// What its registers and its stack allow.
uint32_t maxGroupSize(const KernelCode &Code);

/// Captures the present arguments.
Launch prepareLaunch(const Kernel &K, const KernelCode &Code,
                     const NDRange &Range);

} // namespace r600::opencl

struct _cl_kernel : r600::opencl::Object<_cl_kernel, CL_INVALID_KERNEL> {
  explicit _cl_kernel(_cl_program &Of) : Source(&Of) { ++Source->Kernels; }
  ~_cl_kernel() { --Source->Kernels; }

  /// Throws \p Otherwise if it was not built for \p D.
  const r600::opencl::KernelCode &on(const _cl_device_id *D,
                                     cl_int Otherwise) const {
    auto Found = std::ranges::find(Codes, D, &r600::opencl::KernelCode::Target);
    r600::opencl::require(Found != Codes.end(), Otherwise,
                          "kernel '%s' was not built for this device",
                          Info->Symbol.Name.c_str());
    return *Found;
  }

  r600::opencl::Ref<_cl_program> Source;
  std::vector<r600::opencl::KernelCode> Codes;
  /// The first of those. All take the same arguments.
  const llvm::clover::KernelDescriptor *Info = nullptr;
  /// The explicit ones.
  std::vector<r600::opencl::Argument> Arguments;
};

#endif // R600_CLOVER_RUNTIME_OBJECTS_KERNEL_H
