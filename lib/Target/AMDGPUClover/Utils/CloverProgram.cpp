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

#include "CloverProgram.h"
#include "CloverInstructions.h"
#include "CloverOperationCalls.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Support/Error.h"

using namespace llvm;
using namespace llvm::clover;

Attribute clover::getProgramOption(const Module &M, StringRef Name) {
  for (const Function &F : M)
    if (isKernel(F) && F.hasFnAttribute(Name))
      return F.getFnAttribute(Name);
  return {};
}

bool clover::isBuiltin(const GlobalObject &GO) {
  if (const auto *F = dyn_cast<Function>(&GO))
    return F->hasFnAttribute(BuiltinAttribute);
  return cast<GlobalVariable>(GO).hasAttribute(BuiltinAttribute);
}

bool clover::needsDefinition(const Function &F) {
  StringRef Name = F.getName();
  return F.isDeclaration() && !F.isIntrinsic() && Name != "printf" &&
         !Name.starts_with(ImagePrefix) && !Name.starts_with(OperationPrefix);
}

void clover::emptyKernel(Function &F) {
  for (BasicBlock &Block : F)
    Block.dropAllReferences();
  while (!F.empty())
    F.begin()->eraseFromParent();
  ReturnInst::Create(F.getContext(),
                     BasicBlock::Create(F.getContext(), "", &F));
}

SmallVector<CallBase *> clover::collectDefinedCalls(Function &F) {
  return collect<CallBase>(F, [](CallBase &Call) {
    return Call.getCalledFunction() &&
           !Call.getCalledFunction()->isDeclaration();
  });
}

SetVector<Function *> clover::orderCalleesFirst(ArrayRef<Function *> Roots) {
  SetVector<Function *> Order;
  SmallPtrSet<Function *, 16> Entered;
  // With each function, the calls that are still to be followed.
  SmallVector<std::pair<Function *, SmallVector<CallBase *>>> Path;
  auto Enter = [&](Function *F) {
    if (!Entered.insert(F).second)
      return;
    // A partition reads only the bodies that it needs.
    cantFail(F->materialize());
    Path.emplace_back(F, collectDefinedCalls(*F));
  };
  for (Function *Root : Roots)
    for (Enter(Root); !Path.empty();) {
      if (auto &Calls = Path.back().second; !Calls.empty())
        Enter(Calls.pop_back_val()->getCalledFunction());
      else
        Order.insert(Path.pop_back_val().first);
    }
  return Order;
}

DenseMap<const Function *, uint64_t> clover::measureInlined(Module &M) {
  DenseMap<const Function *, uint64_t> Sizes;
  for (Function *F : orderCalleesFirst(getKernels(M))) {
    uint64_t Size = F->getInstructionCount();
    for (CallBase *Call : collectDefinedCalls(*F))
      Size = SaturatingAdd(Size, Sizes.lookup(Call->getCalledFunction()));
    Sizes[F] = Size;
  }
  return Sizes;
}

Type *clover::withoutPadding(Type *Ty, const DataLayout &DL) {
  uint64_t Unit = std::min<uint64_t>(DL.getABITypeAlign(Ty).value(), 4);
  return StructType::get(
      ArrayType::get(Ty, 0),
      ArrayType::get(Type::getIntNTy(Ty->getContext(), Unit * 8),
                     DL.getTypeAllocSize(Ty) / Unit));
}

Value *clover::copyToStack(IRBuilderBase &B, Argument &Struct,
                           MaybeAlign Alignment) {
  AllocaInst *Copy = B.CreateAlloca(Struct.getType());
  Copy->setAlignment(std::max(Copy->getAlign(), Alignment.valueOrOne()));
  B.CreateStore(&Struct, Copy);
  return Copy;
}
