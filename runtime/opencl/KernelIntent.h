// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What a binary's records add to a kernel's code, for the search for doubts.

#ifndef R600_OPENCL_KERNELINTENT_H
#define R600_OPENCL_KERNELINTENT_H

#include "AMDGPUClover/Format/Executable.h"
#include "isa/Doubts.h"

namespace r600::opencl {

inline isa::Intent describeIntent(const llvm::clover::Kernel &K) {
  auto [X, Y, Z] = K.Symbol.ReqdWorkGroupSize;
  bool HasRestrict = llvm::any_of(K.SourceArgs, [](const auto &Arg) {
    return Arg.Qualifiers.find("restrict") != std::string::npos;
  });
  // Without the types' names, the records would not tell of restrict either.
  bool IsDescribed = !K.SourceArgs.empty() && !K.SourceArgs[0].TypeName.empty();
  return {K.Resources.GPRs, K.Resources.StackEntries, unsigned(X * Y * Z),
          IsDescribed && !HasRestrict};
}

} // namespace r600::opencl

#endif // R600_OPENCL_KERNELINTENT_H
