//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The IR transformations of the Clover target. Each reports bad input through
/// the module's context.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_TRANSFORMS_CLOVERTRANSFORMS_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_TRANSFORMS_CLOVERTRANSFORMS_H

#include "AMDGPUClover/Format/Metadata.h"
#include "CloverDiagnostics.h"
#include "CloverKernelNotes.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"
#include "llvm/TargetParser/Triple.h"

namespace llvm {

class BinaryOperator;
class TargetMachine;
class TargetTransformInfo;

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

/// Hides all but the kernels: the driver takes any global symbol for one.
void internalize(Module &M);

/// Calls built-ins for the divisions and square roots that must be correctly
/// rounded. It is the first step of linkBuiltins.
void roundCorrectly(Module &M);

/// Defines and hides the built-ins that \p M declares.
void linkBuiltins(Module &M, StringRef Chip);

/// The functions that \p Roots reach, each after those that it calls, as far as
/// there is no recursion.
SetVector<Function *> orderCalleesFirst(ArrayRef<Function *> Roots);

/// How many instructions each function would have with all its calls inlined.
DenseMap<const Function *, uint64_t> measureInlined(Module &M);

/// Inlines all that it can, from the leaves up: the backend has no calls.
/// \p Simplify gets each function once its own calls are inlined, and whether
/// it had any.
void inlineCalls(ArrayRef<Function *> Kernels,
                 function_ref<void(Function &, bool)> Simplify);

/// For the passes whose time grows faster than a block. The parts are joined
/// again, by the code generator at the latest.
void splitLongBlocks(Function &F, unsigned MaxLength);
constexpr unsigned MaxBlockForVectorizing = 256, MaxBlockForSelection = 128;

/// Keeps the time of SROA in proportion to the function.
void prepareForSROA(Function &F);

/// Bounds the local ids and sizes, and moves the work on ids to the start.
void describeWorkItems(Function &Kernel);

/// Replaces the calls of __clover_alu_NAME, where NAME is an operation's.
void lowerInstructionCalls(Function &F);

/// Refuses what is so large that any more work on it would take long.
void checkSizes(Module &M);

/// Keeps all that describes the kernel, and none of its code.
void emptyKernel(Function &F);

/// What lowerProgram left for the printer, unless it reported an error.
std::optional<Metadata> getProgramMetadata(const Module &M);

/// Leaves nothing for the later passes to do.
void discardProgram(Module &M, ModuleAnalysisManager &AM);

bool isImage(const Argument &Arg);

/// Reduces any module to kernels without arguments or calls, in which all that
/// is left for the backend is scalar arithmetic, LDS and CloverOperations.h.
/// After an error, nothing is left for it to trip over.
void lowerProgram(Module &M, TargetMachine &TM, bool Optimize);

// The steps of lowerProgram.

/// Checks a module in which all is inlined.
void checkProgram(Module &M, StringRef Chip);

/// Derives Clover's argument records, and our additions, from a kernel.
KernelMetadata describeKernel(const Function &F);

inline KernelNotes makeNotes(const KernelMetadata &Kernel) {
  auto [X, Y, Z] = Kernel.Symbol.ReqdWorkGroupSize;
  return {Kernel.Needs, unsigned(X * Y * Z), 0, ""};
}

/// Splits the casts that change the number of a vector's elements.
void lowerVectorCasts(Function &F);

/// Without the data layout, the front end leaves casts of constants unfolded,
/// also inside vectors and aggregates.
void foldConstants(Function &F);

/// Takes scalar code.
void lowerWideIntegers(Function &F);

/// Takes scalar code. Returns whether it has added calls to the built-ins.
bool lowerArithmetic(Function &F, bool HasDoubles);

/// Returns null if the backend's product with the reciprocal will do.
Value *expandFloatDivision(BinaryOperator &Division);

void expandBlockOperations(Function &F, const TargetTransformInfo &TTI);
void lowerImages(Function &F, KernelMetadata &Kernel);
void lowerPrintf(Function &F, KernelMetadata &Kernel,
                 std::vector<PrintfRecord> &Formats);

/// Gives the static local arrays their addresses, and the arguments theirs.
void layOutLocalMemory(Function &F, KernelMetadata &Kernel, StringRef Chip);

/// Sets the top bit of each constant table's address, which no buffer's has.
void tagConstantTables(Module &M);

/// Leaves no read of the kernel's own writes to global memory, or else changes
/// nothing and returns a buffer that has one.
const Argument *removeRereads(Function &F, FunctionAnalysisManager &FAM);

/// Uses the multiplier of 24 bits where the factors are known to fit.
void narrowProducts(Function &F, bool IsCayman);

/// Has a division of 64 bits first ask whether its operands fit 32.
void bypassLongDivisions(Function &F);

/// The numbers of the arguments whose buffers \p I may read or write.
SmallVector<unsigned> findAccessedBuffers(const Instruction &I);

/// Returns a set of BufferUse for each argument, and adds to \p Rereads the
/// loads that BufferReread is about.
std::vector<uint32_t>
findBufferUses(const Function &F,
               SmallPtrSetImpl<const Instruction *> &Rereads);
/// Takes loops in their simple form, with loads and stores.
void stepAddresses(Function &F, FunctionAnalysisManager &FAM);
// These take scalar code, whose memory is lowered.
void flattenShortBranches(Function &F);
void hoistReciprocals(Function &F, FunctionAnalysisManager &FAM);
void regroupSums(Function &F, FunctionAnalysisManager &FAM);

void lowerMemory(Function &F, KernelMetadata &Kernel, StringRef Chip);

/// Takes lowered accesses. Afterwards all writes that may be to one buffer go
/// through the cache, or none does.
void unifyWritePaths(Function &F, bool IsCayman);

/// Returns a kernel that reads its arguments from the parameter buffer, in the
/// place of \p F.
Function &lowerArguments(Function &F, const KernelMetadata &Kernel);

/// Takes a kernel with no arguments, and no unreachable blocks. The aggregates
/// that it builds are dead afterwards.
void splitAggregates(Function &F);

} // namespace clover
} // namespace llvm

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_TRANSFORMS_CLOVERTRANSFORMS_H
