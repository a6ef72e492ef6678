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

namespace llvm {
class IRBuilderBase;
} // namespace llvm

namespace llvm::clover {

struct LinkOptions {
  /// SPIR's calls are fitted to the types that the functions in it have.
  StringRef BuiltinsArchive;
  /// Turns the bytes of a SPIR-V module into SPIR.
  function_ref<Expected<std::unique_ptr<Module>>(StringRef)> ReadSPIRV;
  /// The driver's options, for all functions. Each is NAME or NAME=VALUE.
  ArrayRef<std::string> Attributes;
  /// Whether nothing more will be linked to the result.
  bool IsWholeProgram;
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

/// SPIR may name a built-in by this and its demangled signature.
constexpr StringLiteral SignaturePrefix = "builtin ";

/// Makes each built-in that the imported module declares call ours.
Error adaptBuiltins(Module &Imported, bool Is64Bit, StringRef BuiltinsArchive);

/// Source and SPIR pass structs in different ways. This fits each call to the
/// definition that the link has given it.
Error adaptCalls(Module &Linked);

/// Returns \p V as a \p Ty that has the same meaning, or null.
Value *convertArgument(IRBuilderBase &B, Value *V, Type *Ty);

/// Clang may spell a null pointer as a cast of the generic one, which would
/// mean something else in our address spaces.
void foldNullCasts(Module &SPIR);

/// Producers of SPIR keep some tables in the private or the global address
/// space, where the chips can have no variable of the program. This moves those
/// that nothing writes.
void makeTablesConstant(Module &Whole);

/// Turns the pointers that a spir64 module keeps in memory into 64-bit
/// integers, so that its layouts do not change with the size of a pointer.
Error fixPointerLayout(Module &M);
/// Returns an initializer that has each leaf of \p Value, mapped, at the offset
/// that \p From gives it.
Constant *keepLayout(Constant *Value, const DataLayout &From,
                     const DataLayout &To,
                     function_ref<Constant *(Constant *)> MapLeaf);
bool holdsPointer(Type *Ty);

} // namespace llvm::clover

#endif
