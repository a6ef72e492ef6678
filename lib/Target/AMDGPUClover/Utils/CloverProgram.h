//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The kernels of a module, and what they call.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERPROGRAM_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERPROGRAM_H

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Module.h"

namespace llvm {

class CallBase;
class IRBuilderBase;

namespace clover {

inline bool isKernelConvention(CallingConv::ID Convention) {
  return Convention == CallingConv::AMDGPU_KERNEL ||
         Convention == CallingConv::SPIR_KERNEL;
}

inline bool isKernel(const Function &F) {
  return !F.isDeclaration() && isKernelConvention(F.getCallingConv());
}

inline SmallVector<Function *> getKernels(Module &M) {
  return to_vector(make_pointer_range(make_filter_range(M, isKernel)));
}

/// Returns one of the driver's options that is about the whole program. It is
/// not valid if no kernel has it.
Attribute getProgramOption(const Module &M, StringRef Name);

/// On the functions and variables that come from the archive of the built-ins.
constexpr StringLiteral BuiltinAttribute = "clover-builtin";
bool isBuiltin(const GlobalObject &GO);

/// Builtins/image.cl declares these, for clover-lower-images.
constexpr StringLiteral ImagePrefix = "__clover_image_";
/// Whether \p F is only declared, and no pass lowers its calls.
bool needsDefinition(const Function &F);

inline void hide(GlobalObject &GO) {
  GO.setLinkage(GlobalValue::InternalLinkage);
  GO.setComdat(nullptr);
}

/// Keeps all that describes the kernel, and none of its code.
void emptyKernel(Function &F);

SmallVector<CallBase *> collectDefinedCalls(Function &F);

/// The functions that \p Roots reach, each after those that it calls, as far as
/// there is no recursion.
SetVector<Function *> orderCalleesFirst(ArrayRef<Function *> Roots);

/// How many instructions each function would have with all its calls inlined.
DenseMap<const Function *, uint64_t> measureInlined(Module &M);

/// A kernel takes a struct as a value. That has no padding, but what pads one
/// member of a union may belong to another. The result has the size and the
/// alignment of \p Ty.
Type *withoutPadding(Type *Ty, const DataLayout &DL);

/// Returns the address of a private copy of a struct that came as a value.
Value *copyToStack(IRBuilderBase &B, Argument &Struct, MaybeAlign Alignment);

} // namespace clover
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERPROGRAM_H
