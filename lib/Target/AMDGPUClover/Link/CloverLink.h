//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What a linker would do, on IR: reading the inputs, and joining them.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_LINK_CLOVERLINK_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_LINK_CLOVERLINK_H

#include "llvm/IR/Module.h"
#include "llvm/Support/Error.h"
#include <map>

namespace llvm::clover {

struct LinkOptions {
  /// SPIR's calls are fitted to the types that the functions in it have.
  StringRef BuiltinsArchive;
  /// For SPIR-V. Each is ID=VALUE.
  ArrayRef<std::string> SpecializationConstants;
  /// The driver's options, for all functions. Each is NAME or NAME=VALUE.
  ArrayRef<std::string> Attributes;
};

/// Joins objects, libraries, IR, SPIR and SPIR-V into one module for
/// r600-clover. It adds no built-ins.
Expected<std::unique_ptr<Module>> linkFiles(ArrayRef<std::string> Paths,
                                            const LinkOptions &Options,
                                            LLVMContext &Context);

/// Returns \p SPIR with the address spaces, calling conventions and built-ins
/// of \p Target's triple.
Expected<std::unique_ptr<Module>> importSPIR(Module &SPIR, const Module &Target,
                                             StringRef BuiltinsArchive);

/// Clang may spell a null pointer as a cast of the generic one, which would
/// mean something else in our address spaces.
void foldNullCasts(Module &SPIR);

/// Older releases of Clang keep the initializers of some private arrays in
/// variables of the program that are private too.
void makeInitializersConstant(Module &SPIR);

/// Turns the pointers that a spir64 module keeps in memory into 64-bit
/// integers, so that its layouts do not change with the size of a pointer.
Error fixPointerLayout(Module &M);
/// Returns an initializer that has each leaf of \p Value, mapped, at the offset
/// that \p From gives it.
Constant *keepLayout(Constant *Value, const DataLayout &From,
                     const DataLayout &To,
                     function_ref<Constant *(Constant *)> MapLeaf);
bool holdsPointer(Type *Ty);

/// Returns SPIR bitcode. Each of \p Constants is ID=VALUE.
Expected<std::string> translateSPIRV(StringRef File,
                                     ArrayRef<std::string> Constants);
/// Takes and returns SPIR-V assembly with numeric ids.
std::string rewriteForTranslator(StringRef Assembly);
/// Returns the size in bytes of each specialization constant, by its id.
Expected<std::map<uint32_t, unsigned>>
listSpecializationConstants(StringRef File);

} // namespace llvm::clover

#endif
