//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Computes an object's number and an offset beside each pointer.
//
//===----------------------------------------------------------------------===//

#include "CloverOrigins.h"
#include "AMDGPUClover/Utils/CloverProgram.h"
#include "CloverMarkers.h"
#include "llvm/Analysis/Utils/Local.h"
#include "llvm/Support/AMDGPUAddrSpace.h"

using namespace llvm;
using namespace llvm::clover;

Origins::Origins(Function &Kernel, ProbeWriter &Writer)
    : DL(Kernel.getDataLayout()), Writer(Writer),
      Records(describeKernel(Kernel)),
      Start(IRBuilder<>(&Kernel.getEntryBlock().front())
                .CreateIntrinsic(Intrinsic::donothing, {})) {
  // A local argument ends where the next begins, so the card must know all.
  for (Argument &Arg : Kernel.args())
    if (Arg.getType()->isPointerTy() &&
        getSpace(&Arg) == AMDGPUAS::LOCAL_ADDRESS)
      declare(&Arg);
}

std::string Origins::findName(Value *Object) const {
  auto *Arg = dyn_cast<Argument>(Object);
  return Arg ? Records.SourceArgs[Arg->getArgNo()].Name
             : findVariableName(Object).str();
}

/// Returns 0 for what is no array and no argument.
unsigned Origins::declare(Value *Object) {
  auto *Arg = dyn_cast<Argument>(Object);
  auto *Array = dyn_cast<GlobalVariable>(Object);
  auto *Private = dyn_cast<AllocaInst>(Object);
  if (Objects.contains(Object) || Objects.size() == MaxProbedObjects ||
      !(Arg || (Array && !isBuiltin(*Array)) ||
        (Private && Private->isStaticAlloca())))
    return Objects.lookup(Object);

  unsigned Number = Objects.size() + 1;
  IRBuilder<> B(Start);
  uint64_t Bytes = Array     ? DL.getTypeAllocSize(Array->getValueType())
                   : Private ? *Private->getAllocationSize(DL)
                             : TypeSize::getZero();
  Writer.probe(*Start,
               {ProbeKind::Declare, getSpace(Object), Bytes, findName(Object)},
               Arg || getSpace(Object) == AMDGPUAS::LOCAL_ADDRESS
                   ? B.CreatePtrToInt(Object, B.getInt32Ty())
                   : B.getInt32(0),
               B.getInt32(Number << 24));
  return Objects[Object] = Number;
}

Origin Origins::find(Value *Pointer, Instruction &User) {
  if (Origin Found = Known.lookup(Pointer); Found.Object)
    return Found;
  IRBuilder<> B(&User);
  APInt Offset(DL.getIndexTypeSizeInBits(Pointer->getType()), 0);
  Value *Base = isa<Constant>(Pointer)
                    ? Pointer->stripAndAccumulateConstantOffsets(
                          DL, Offset, /*AllowNonInbounds=*/true)
                    : Pointer;
  if (unsigned Number = declare(Base))
    return {B.getInt32(Number), B.getInt(Offset.sextOrTrunc(32))};
  return {B.getInt32(0), getSpace(Pointer) == AMDGPUAS::PRIVATE_ADDRESS
                             ? B.getInt32(0)
                             : B.CreatePtrToInt(Pointer, B.getInt32Ty())};
}

void Origins::follow(Instruction &I) {
  IRBuilder<> B(&I);
  Origin Found;
  if (auto *Step = dyn_cast<GetElementPtrInst>(&I)) {
    Found = find(Step->getPointerOperand(), I);
    Found.Offset = B.CreateAdd(
        Found.Offset,
        B.CreateSExtOrTrunc(emitGEPOffset(&B, DL, Step, /*NoAssumptions=*/true),
                            B.getInt32Ty()));
  } else if (isa<SelectInst>(I)) {
    Origin X = find(I.getOperand(1), I);
    Origin Y = find(I.getOperand(2), I);
    Found = {B.CreateSelect(I.getOperand(0), X.Object, Y.Object),
             B.CreateSelect(I.getOperand(0), X.Offset, Y.Offset)};
  } else if (auto *Phi = dyn_cast<PHINode>(&I)) {
    PointerPhis.push_back(Phi);
    Found = {B.CreatePHI(B.getInt32Ty(), 2), B.CreatePHI(B.getInt32Ty(), 2)};
  } else if (isa<AddrSpaceCastInst>(I)) {
    Found = find(I.getOperand(0), I);
  }
  Known[&I] = Found;
}

void Origins::finish() {
  for (PHINode *Phi : PointerPhis)
    for (BasicBlock *From : Phi->blocks()) {
      Origin Mine = Known.lookup(Phi);
      int Earlier = cast<PHINode>(Mine.Object)->getBasicBlockIndex(From);
      // The cases of a switch may share a block, and must agree.
      Origin Input =
          Earlier < 0
              ? find(Phi->getIncomingValueForBlock(From),
                     *From->getTerminator())
              : Origin{cast<PHINode>(Mine.Object)->getIncomingValue(Earlier),
                       cast<PHINode>(Mine.Offset)->getIncomingValue(Earlier)};
      cast<PHINode>(Mine.Object)->addIncoming(Input.Object, From);
      cast<PHINode>(Mine.Offset)->addIncoming(Input.Offset, From);
    }
  Start->eraseFromParent();
}
