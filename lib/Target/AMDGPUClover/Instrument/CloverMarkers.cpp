//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Marks variables, inner indices, barriers and asynchronous copies.
//
//===----------------------------------------------------------------------===//

#include "CloverMarkers.h"
#include "CloverProbes.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/KnownBits.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/LowerMemIntrinsics.h"

using namespace llvm;
using namespace llvm::clover;

static DILocalVariable *findLocalVariable(AllocaInst *Variable) {
  SmallVector<DbgVariableRecord *> Records =
      at::getDVRAssignmentMarkers(Variable);
  append_range(Records, findDVRDeclares(Variable));
  return Records.empty() ? nullptr : Records[0]->getVariable();
}

StringRef clover::findVariableName(Value *Variable) {
  if (auto *Array = dyn_cast<GlobalVariable>(Variable)) {
    SmallVector<DIGlobalVariableExpression *> Records;
    Array->getDebugInfo(Records);
    return Records.empty() ? Array->getName()
                           : Records[0]->getVariable()->getName();
  }
  DILocalVariable *Found = findLocalVariable(cast<AllocaInst>(Variable));
  return Found ? Found->getName() : "";
}

static MDNode *describeVariable(AllocaInst *Variable) {
  DILocalVariable *Found = findLocalVariable(Variable);
  if (!Found || !Found->getFile())
    return nullptr;
  std::string Text =
      "'" + Found->getName().str() + "' of " +
      describePlace(*Found->getScope(), *Found->getFile(), Found->getLine());
  LLVMContext &Context = Variable->getContext();
  return MDNode::get(Context, MDString::get(Context, Text));
}

/// SROA would make undef of what a variable holds at first.
static void markVariable(AllocaInst *Variable) {
  std::optional<TypeSize> Bytes =
      Variable->getAllocationSize(Variable->getDataLayout());
  if (!Bytes || !Variable->isStaticAlloca())
    return;
  SmallVector<Instruction *> Starts;
  for (User *U : Variable->users())
    if (auto *Start = dyn_cast<LifetimeIntrinsic>(U);
        Start && Start->getIntrinsicID() == Intrinsic::lifetime_start)
      Starts.push_back(Start->getNextNode());
  if (Starts.empty())
    Starts.push_back(&*Variable->getParent()->getFirstNonPHIOrDbgOrAlloca());
  for (Instruction *Start : Starts) {
    IRBuilder<> B(Start);
    CallInst *Byte = B.CreateCall(
        Variable->getModule()->getOrInsertFunction(UnsetMarker, B.getInt8Ty()));
    Byte->setMetadata(UnsetMarker, describeVariable(Variable));
    B.CreateMemSet(Variable, Byte, B.getInt32(*Bytes), Variable->getAlign());
  }
}

static Value *toDword(IRBuilder<> &B, Value *V) {
  return V->getType()->isPointerTy() ? B.CreatePtrToInt(V, B.getInt32Ty())
                                     : B.CreateSExtOrTrunc(V, B.getInt32Ty());
}

static Value *addProbe(IRBuilder<> &B, ProbeKind Kind, Value *X,
                       Value *Y = nullptr, uint32_t Size = 0) {
  Type *Dword = B.getInt32Ty();
  FunctionCallee Marker = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      ProbeMarker, Dword, Dword, Dword, Dword, Dword);
  X = toDword(B, X);
  Y = Y ? toDword(B, Y) : B.getInt32(0);
  return B.CreateCall(Marker,
                      {B.getInt32(uint32_t(Kind)), B.getInt32(Size), X, Y});
}

/// Whether the probe of the access itself sees an index past this array.
static bool isWholeObject(const GEPOperator &Step, Type *Array, Value *Index) {
  const Value *Base = Step.getPointerOperand()->stripPointerCasts();
  if (const auto *Variable = dyn_cast<GlobalVariable>(Base))
    return Variable->getValueType() == Array;
  // SROA drops an access at a constant index past a variable.
  const auto *Private = dyn_cast<AllocaInst>(Base);
  return Private && Private->getAllocatedType() == Array &&
         !isa<Constant>(Index);
}

static void markSubscripts(Instruction &Access, Value *Pointer) {
  IRBuilder<> B(&Access);
  while (auto *Step = dyn_cast<GEPOperator>(Pointer)) {
    Type *Outer = nullptr;
    for (auto It = gep_type_begin(Step); It != gep_type_end(Step); ++It) {
      auto *Array = dyn_cast_if_present<ArrayType>(Outer);
      Outer = It.getIndexedType();
      // An array of one often ends a struct whose length varies.
      if (!Array || Array->getNumElements() <= 1)
        continue;
      auto *Fixed = dyn_cast<ConstantInt>(It.getOperand());
      if (!(Fixed && Fixed->getValue().ult(Array->getNumElements())) &&
          !isWholeObject(*Step, Array, It.getOperand()))
        addProbe(B, ProbeKind::Subscript, It.getOperand(), nullptr,
                 Array->getNumElements());
    }
    // Arithmetic may start from the end of an array.
    auto *First =
        Step->hasIndices() ? dyn_cast<Constant>(Step->getOperand(1)) : nullptr;
    if (!First || !First->isNullValue())
      return;
    Pointer = Step->getPointerOperand();
  }
}

/// Returns the place for the loop's body, and its index.
static std::pair<Instruction *, Value *> insertLoop(Instruction &Before,
                                                    Value *Count) {
  Value *Runs = IRBuilder<>(&Before).CreateIsNotNull(Count);
  Instruction *Guarded = SplitBlockAndInsertIfThen(Runs, Before.getIterator(),
                                                   /*Unreachable=*/false);
  return SplitBlockAndInsertSimpleForLoop(Count, Guarded->getIterator());
}

/// The built-in's event means nothing, so the card makes one up.
static void markAsyncCopy(CallInst &Copy) {
  constexpr uint32_t Scrambler = 0x9E3779B1;
  IRBuilder<> B(&Copy);
  Value *Hash = B.getInt32(0);
  for (Value *Argument : drop_end(Copy.args()))
    Hash = B.CreateMul(B.CreateXor(toDword(B, Argument), Hash),
                       B.getInt32(Scrambler));
  Value *Event = addProbe(B, ProbeKind::CopyStart, Hash,
                          Copy.getArgOperand(Copy.arg_size() - 1));
  Copy.replaceAllUsesWith(B.CreateIntToPtr(Event, Copy.getType()));
  B.SetInsertPoint(Copy.getNextNode());
  addProbe(B, ProbeKind::CopyEnd, B.getInt32(0));
}

/// The copies end after the barrier, when no work-item is still before it.
static void markWait(CallInst &Wait) {
  IRBuilder<> B(&Wait);
  addProbe(B, ProbeKind::Barrier, B.getInt32(~0U));
  auto [Body, Index] = insertLoop(*Wait.getNextNode(), Wait.getArgOperand(0));
  B.SetInsertPoint(Body);
  B.SetCurrentDebugLocation(Wait.getDebugLoc());
  Type *Event = B.getPtrTy(AMDGPUAS::PRIVATE_ADDRESS);
  Value *Element = B.CreateGEP(Event, Wait.getArgOperand(1), Index);
  addProbe(B, ProbeKind::Wait, B.CreateLoad(Event, Element));
}

static void markCall(CallInst &Call) {
  StringRef Name = getCalleeName(Call);
  if (Name == "_Z7barrierj" || Name.starts_with("_Z18work_group_barrier")) {
    IRBuilder<> B(&Call);
    addProbe(B, ProbeKind::Barrier, Call.getArgOperand(0));
  } else if (Name.starts_with("_Z17wait_group_events")) {
    markWait(Call);
  } else if (Name.starts_with("_Z21async_work_group_copy") ||
             Name.starts_with("_Z29async_work_group_strided_copy")) {
    markAsyncCopy(Call);
  } else if (auto *Copy = dyn_cast<MemTransferInst>(&Call)) {
    Copy->setMetadata(CopyMark, MDNode::getDistinct(Call.getContext(), {}));
    markSubscripts(Call, Copy->getRawSource());
    markSubscripts(Call, Copy->getRawDest());
  } else if (Name.contains("atomic_") || Name.contains("atom_")) {
    for (Value *Argument : Call.args())
      markSubscripts(Call, Argument);
  }
}

void clover::addMarkers(Function &F) {
  for (Instruction *I : collect<Instruction>(F))
    if (auto *Variable = dyn_cast<AllocaInst>(I))
      markVariable(Variable);
    else if (auto *Call = dyn_cast<CallInst>(I))
      markCall(*Call);
    else if (Value *Pointer = getLoadStorePointerOperand(I))
      markSubscripts(*I, Pointer);
}

static void expandAsLoop(MemIntrinsic &Block) {
  auto *Copy = dyn_cast<MemCpyInst>(&Block);
  KnownBits Length = computeKnownBits(Block.getLength(), Block.getDataLayout());
  bool HasDwords = Length.countMinTrailingZeros() >= 2 &&
                   Block.getDestAlign().valueOrOne() >= 4 &&
                   (!Copy || Copy->getSourceAlign().valueOrOne() >= 4);
  IRBuilder<> B(&Block);
  Type *Unit = HasDwords ? B.getInt32Ty() : B.getInt8Ty();
  auto [Body, Index] =
      insertLoop(Block, B.CreateLShr(Block.getLength(), HasDwords ? 2 : 0));
  B.SetInsertPoint(Body);
  B.SetCurrentDebugLocation(Block.getDebugLoc());
  Value *Data = nullptr;
  if (Copy)
    Data = B.CreateLoad(Unit, B.CreateGEP(Unit, Copy->getRawSource(), Index));
  else
    Data = B.CreateMul(B.CreateZExt(cast<MemSetInst>(Block).getValue(), Unit),
                       ConstantInt::get(Unit, HasDwords ? 0x01010101 : 1));
  B.CreateStore(Data, B.CreateGEP(Unit, Block.getRawDest(), Index))
      ->setMetadata(CopyMark, MDNode::getDistinct(B.getContext(), {}));
}

void clover::expandBlockWrites(Function &F) {
  for (MemIntrinsic *Block : collect<MemIntrinsic>(F)) {
    if (isa<ConstantInt>(Block->getLength()) &&
        Block->getDestAddressSpace() == AMDGPUAS::PRIVATE_ADDRESS)
      continue;
    auto *Move = dyn_cast<MemMoveInst>(Block);
    if (!Move)
      expandAsLoop(*Block);
    if (!Move ||
        expandMemMoveAsLoop(Move, TargetTransformInfo(F.getDataLayout())))
      Block->eraseFromParent();
  }
}
