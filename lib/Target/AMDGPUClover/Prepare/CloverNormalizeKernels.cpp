//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Reconciles the ways in which releases of Clang pass arguments to a kernel,
/// and call one.
///
/// Up to Clang 20, a kernel takes its structs as values and may be called.
/// Since then it takes them by reference, and its body is a function of its
/// own, which other kernels call instead. Objects of both kinds must link
/// together.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "AMDGPUClover/Utils/CloverProgram.h"
#include "CloverPrepare.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Transforms/Scalar/InferAddressSpaces.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::clover;

constexpr StringLiteral BodyPrefix = "__clang_ocl_kern_imp_";

/// Returns the kernel that takes the place of \p F.
static Function &passStructsAsValues(Function &F) {
  const DataLayout &DL = F.getDataLayout();
  SmallVector<Type *> Parameters;
  for (const Argument &Arg : F.args())
    Parameters.push_back(Arg.hasByRefAttr()
                             ? withoutPadding(Arg.getParamByRefType(), DL)
                             : Arg.getType());
  Function *New = Function::Create(
      FunctionType::get(F.getReturnType(), Parameters, /*isVarArg=*/false),
      F.getLinkage());
  F.getParent()->getFunctionList().insert(F.getIterator(), New);
  New->takeName(&F);
  New->copyAttributesFrom(&F);
  New->copyMetadata(&F, 0);
  New->splice(New->begin(), &F);

  IRBuilder<> B(&New->front(), New->front().begin());
  B.SetCurrentDebugLocation({});
  for (auto [From, To] : zip(F.args(), New->args())) {
    if (!From.hasByRefAttr()) {
      From.replaceAllUsesWith(&To);
      continue;
    }
    New->setAttributes(New->getAttributes().removeParamAttributes(
        F.getContext(), To.getArgNo()));
    Value *Copy = copyToStack(B, To, From.getParamAlign());
    From.replaceAllUsesWith(B.CreateAddrSpaceCast(Copy, From.getType()));
  }
  F.replaceAllUsesWith(New);
  F.eraseFromParent();
  return *New;
}

/// Returns an ordinary function that does what \p Kernel does.
static Function *cloneAsFunction(Function &Kernel) {
  ValueToValueMapTy Values;
  Function *Body = CloneFunction(&Kernel, Values);
  Body->setCallingConv(CallingConv::C);
  Body->setLinkage(GlobalValue::InternalLinkage);
  return Body;
}

/// An ordinary function gets a struct by its address, as one value of another
/// type, or field by field. Takes what stands for it from \p Given.
static Value *gatherStruct(IRBuilderBase &B, Type *Wanted,
                           MutableArrayRef<Argument> &Given) {
  const DataLayout &DL = B.GetInsertBlock()->getDataLayout();
  uint64_t Size = DL.getTypeAllocSize(Wanted);
  if (Size == 0)
    return PoisonValue::get(Wanted);
  if (Given.empty())
    return nullptr;
  if (Given.front().hasPointeeInMemoryValueAttr())
    return B.CreateAlignedLoad(Wanted, &Given.consume_front(), Align(1));

  Type *Passed = Given.front().getType();
  bool IsWhole = DL.getTypeAllocSize(Passed) >= Size;
  Value *Copy = B.CreateAlloca(IsWhole ? Passed : Wanted);
  if (IsWhole) {
    B.CreateStore(&Given.consume_front(), Copy);
    return B.CreateAlignedLoad(Wanted, Copy, Align(1));
  }
  // This undoes withoutPadding.
  auto *Empty = dyn_cast<ArrayType>(Wanted->getContainedType(0));
  auto *Struct =
      Empty ? dyn_cast<StructType>(Empty->getElementType()) : nullptr;
  if (!Struct || Given.size() < Struct->getNumElements())
    return nullptr;
  for (unsigned Field = 0; Field != Struct->getNumElements(); ++Field)
    B.CreateAlignedStore(&Given.consume_front(),
                         B.CreateStructGEP(Struct, Copy, Field), Align(1));
  return B.CreateLoad(Wanted, Copy);
}

/// Leaves \p Body undefined if the two do not fit.
static void defineBody(Function &Body, Function &Kernel) {
  IRBuilder<> B(BasicBlock::Create(Body.getContext(), "", &Body));
  MutableArrayRef<Argument> Given(Body.arg_begin(), Body.arg_end());
  SmallVector<Value *> Arguments;
  for (Type *Wanted : Kernel.getFunctionType()->params()) {
    Value *Next = Wanted->isStructTy() ? gatherStruct(B, Wanted, Given)
                  : Given.empty()      ? nullptr
                                       : &Given.consume_front();
    if (!Next || Next->getType() != Wanted)
      return Body.deleteBody();
    Arguments.push_back(Next);
  }
  B.CreateCall(&Kernel, Arguments);
  B.CreateRetVoid();
}

PreservedAnalyses NormalizeKernelsPass::run(Module &M,
                                            ModuleAnalysisManager &AM) {
  auto &FAM = AM.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  for (Function *Kernel : getKernels(M)) {
    if (any_of(Kernel->args(), std::mem_fn(&Argument::hasByRefAttr))) {
      FAM.clear(*Kernel, Kernel->getName());
      Kernel = &passStructsAsValues(*Kernel);
      // The copies are private, but their users expect constant memory.
      FAM.invalidate(
          *Kernel,
          InferAddressSpacesPass(AMDGPUAS::CONSTANT_ADDRESS).run(*Kernel, FAM));
    }
    if (Function *Body = M.getFunction((BodyPrefix + Kernel->getName()).str());
        Body && Body->isDeclaration())
      defineBody(*Body, *Kernel);

    auto IsCall = [](Use &U) { return isa<CallBase>(U.getUser()); };
    if (any_of(Kernel->uses(), IsCall))
      Kernel->replaceUsesWithIf(cloneAsFunction(*Kernel), IsCall);
  }
  return PreservedAnalyses::none();
}
