//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// What a linker would do, on IR: reading the inputs, joining them and adding
/// the built-ins.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_LINK_CLOVERLINK_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_LINK_CLOVERLINK_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Object/Archive.h"
#include <map>

namespace llvm::clover {

struct LinkOptions {
  /// SPIR's calls are fitted to the types that the functions in it have.
  StringRef BuiltinsArchive;
  /// For SPIR-V. Each is ID=VALUE.
  ArrayRef<std::string> SpecializationConstants;
};

/// Joins objects, libraries, IR, SPIR and SPIR-V into one module for
/// r600-clover. It adds no built-ins.
Expected<std::unique_ptr<Module>> linkFiles(ArrayRef<std::string> Paths,
                                            const LinkOptions &Options,
                                            LLVMContext &Context);

inline void hide(GlobalObject &GO) {
  GO.setLinkage(GlobalValue::InternalLinkage);
  GO.setComdat(nullptr);
}

/// Lets the verifier accept an older module whose kernels call each other.
void permitKernelCalls(Function &F);

/// Afterwards, kernels take their structs as values, and nothing calls them.
void normalizeKernels(Module &M, FunctionAnalysisManager &FAM);

/// A value has no padding, but what pads one member of a union may belong to
/// another. The result has the size and the alignment of \p Ty.
Type *withoutPadding(Type *Ty, const DataLayout &DL);

/// Returns the address of a private copy of a struct that came as a value.
Value *copyToStack(IRBuilderBase &B, Argument &Struct, MaybeAlign Alignment);

/// Spells a symbol as OpenCL C would.
std::string getSourceName(StringRef Symbol);

/// The bitcode archive of the built-ins. Only the members that are needed are
/// parsed: loading them all would take longer than most kernels do.
class Builtins {
public:
  /// Has no symbols if \p Path is empty.
  static Expected<Builtins> open(StringRef Path);

  /// Defines each function that \p M declares and the archive has.
  Error linkInto(Module &M) const;
  /// Declares in \p M the function whose symbol passes \p Filter, if any does.
  Expected<Function *> declare(Module &M,
                               function_ref<bool(StringRef)> Filter) const;

private:
  std::unique_ptr<MemoryBuffer> File;
  std::unique_ptr<object::Archive> Archive;
  std::vector<std::pair<StringRef, object::Archive::Symbol>> Index;
};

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
