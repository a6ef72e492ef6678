//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Adapts the constants of a SPIR module.
//
//===----------------------------------------------------------------------===//

#include "CloverLink.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;

bool clover::holdsPointer(Type *Ty) {
  return Ty->isPointerTy() || Ty->isTargetExtTy() ||
         any_of(Ty->subtypes(), holdsPointer);
}

Constant *clover::keepLayout(Constant *Value, const DataLayout &From,
                             const DataLayout &To,
                             function_ref<Constant *(Constant *)> MapLeaf) {
  LLVMContext &Context = Value->getContext();
  SmallVector<Constant *> Fields;
  uint64_t End = 0;
  auto PadTo = [&](uint64_t Offset) {
    if (Offset != End)
      Fields.push_back(Constant::getNullValue(
          ArrayType::get(Type::getInt8Ty(Context), Offset - End)));
  };
  auto Add = [&](auto &Self, Constant *Part, uint64_t Offset) -> void {
    Type *Ty = Part->getType();
    if (!Ty->isAggregateType() || !holdsPointer(Ty)) {
      PadTo(Offset);
      Fields.push_back(MapLeaf(Part));
      End = Offset + To.getTypeAllocSize(Fields.back()->getType());
      return;
    }
    auto *Struct = dyn_cast<StructType>(Ty);
    for (unsigned N = 0; Constant *Element = Part->getAggregateElement(N); ++N)
      Self(Self, Element,
           Offset + (Struct ? From.getStructLayout(Struct)->getElementOffset(N)
                            : From.getTypeAllocSize(Element->getType()) * N));
  };
  Add(Add, Value, 0);
  PadTo(From.getTypeAllocSize(Value->getType()));
  return ConstantStruct::getAnon(Context, Fields, /*Packed=*/true);
}

void clover::foldNullCasts(Module &SPIR) {
  constexpr unsigned GenericSpace = 4;
  auto Null = [&](unsigned Space) {
    return ConstantPointerNull::get(PointerType::get(SPIR.getContext(), Space));
  };
  for (unsigned Space = 0; Space != GenericSpace; ++Space)
    ConstantExpr::getAddrSpaceCast(Null(GenericSpace), Null(Space)->getType())
        ->replaceAllUsesWith(Null(Space));
  for (Function &F : SPIR)
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (isa<AddrSpaceCastInst>(I) && I.getOperand(0) == Null(GenericSpace)) {
        I.replaceAllUsesWith(Constant::getNullValue(I.getType()));
        I.eraseFromParent();
      }
}

static bool isDerivedPointer(const User *U) {
  return isa<GEPOperator, BitCastOperator>(U);
}

static bool isOnlyRead(const Value &Pointer) {
  return all_of(Pointer.users(), [&](const User *U) {
    if (const auto *Copy = dyn_cast<MemCpyInst>(U))
      return Copy->getRawDest() != &Pointer;
    return isDerivedPointer(U) ? isOnlyRead(*U) : isa<LoadInst>(U);
  });
}

/// Gives what is derived from \p Pointer the new address space of that.
static void updateUsers(Value &Pointer) {
  for (User *U : to_vector(Pointer.users())) {
    if (isDerivedPointer(U)) {
      U->mutateType(Pointer.getType());
      updateUsers(*U);
    } else if (auto *Copy = dyn_cast<MemCpyInst>(U)) {
      Copy->setCalledFunction(Intrinsic::getOrInsertDeclaration(
          Copy->getModule(), Copy->getIntrinsicID(),
          {Copy->getRawDest()->getType(), Pointer.getType(),
           Copy->getLength()->getType()}));
    }
  }
}

void clover::makeTablesConstant(Module &Whole) {
  using namespace AMDGPUAS;
  for (GlobalVariable &GV : Whole.globals()) {
    bool IsMisplaced = GV.getAddressSpace() == PRIVATE_ADDRESS ||
                       GV.getAddressSpace() == GLOBAL_ADDRESS;
    if (!IsMisplaced || !GV.hasInitializer() ||
        GV.getName().starts_with("llvm.") || !isOnlyRead(GV))
      continue;
    GV.setConstant(true);
    GV.setLinkage(GlobalValue::InternalLinkage);
    GV.setComdat(nullptr);
    convertUsersOfConstantsToInstructions({&GV});
    GV.removeDeadConstantUsers();
    GV.mutateType(PointerType::get(Whole.getContext(), CONSTANT_ADDRESS));
    updateUsers(GV);
  }
}
