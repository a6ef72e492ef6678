//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Builds operations, and takes values apart into bits.
//
//===----------------------------------------------------------------------===//

#include "CloverBuilder.h"
#include "CloverTransforms.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::clover;

Builder::Builder(Instruction *Before)
    : IRBuilder(Before->getContext(),
                InstSimplifyFolder(Before->getDataLayout())) {
  SetInsertPoint(Before);
}

Bits Builder::createOperation(Operation Op, ArrayRef<Value *> Sources,
                              unsigned NumResults) {
  SmallVector<Value *, 12> Arguments;
  for (uint32_t Field : encodeOperation(Op))
    Arguments.push_back(getInt32(Field));
  for (Value *Source : Sources)
    Arguments.push_back(CreateBitCast(Source, getInt32Ty()));

  SmallVector<Type *, 12> Dwords(std::max<size_t>(Arguments.size(), NumResults),
                                 getInt32Ty());
  Type *Result =
      NumResults == 0
          ? getVoidTy()
          : StructType::get(Context, ArrayRef(Dwords).take_front(NumResults));
  CallInst *Call = CreateCall(
      GetInsertBlock()->getModule()->getOrInsertFunction(
          (OperationPrefix + Twine(Sources.size()) + "." + Twine(NumResults))
              .str(),
          FunctionType::get(Result,
                            ArrayRef(Dwords).take_front(Arguments.size()),
                            /*isVarArg=*/false)),
      Arguments);
  Call->setDoesNotThrow();
  Call->addFnAttr(Attribute::WillReturn);
  if (!Op.Touches)
    Call->setDoesNotAccessMemory();
  else if (!Op.has(OpcodeInfo::Writes | OpcodeInfo::Orders) && !Op.IsVolatile)
    Call->setOnlyReadsMemory();

  Bits Results;
  for (unsigned N = 0; N != NumResults; ++N)
    Results.push_back(CreateExtractValue(Call, N));
  return Results;
}

std::optional<Operation> clover::getOperation(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  if (!Call || !getCalleeName(*Call).starts_with(OperationPrefix))
    return std::nullopt;
  OperationFields Fields;
  for (auto [Field, Argument] : zip(Fields, Call->args()))
    Field = cast<ConstantInt>(Argument)->getZExtValue();
  return decodeOperation(Fields);
}

void clover::setOperation(Instruction &I, const Operation &Op) {
  for (auto [N, Field] : enumerate(encodeOperation(Op)))
    I.setOperand(N, ConstantInt::get(I.getOperand(N)->getType(), Field));
}

Value *Builder::createParameter(uint64_t ByteOffset) {
  return createOperation({Opcode::ReadParameter, 0, 0, uint32_t(ByteOffset)},
                         {}, 1)[0];
}

static unsigned countElements(Type *Ty) {
  return Ty->isVectorTy() ? cast<FixedVectorType>(Ty)->getNumElements() : 1;
}

Bits Builder::toBits(Value *V) {
  Type *Integer = getIntNTy(
      getDataLayout().getTypeSizeInBits(V->getType()->getScalarType()));
  Bits Parts;
  for (unsigned N = 0; N != countElements(V->getType()); ++N)
    Parts.push_back(CreateBitOrPointerCast(
        V->getType()->isVectorTy() ? CreateExtractElement(V, N) : V, Integer));
  return Parts;
}

Value *Builder::extractBits(ArrayRef<Value *> From, uint64_t Offset,
                            unsigned Width) {
  Value *Result = getIntN(Width, 0);
  uint64_t End = 0;
  for (Value *Part : From) {
    uint64_t Start =
        std::exchange(End, End + Part->getType()->getIntegerBitWidth());
    if (End <= Offset || Start >= Offset + Width)
      continue;
    // One unset element must not spoil its neighbours.
    if (isa<UndefValue>(Part) && (Start > Offset || End < Offset + Width))
      continue;
    if (Start < Offset)
      Part = CreateLShr(Part, Offset - Start);
    Part = CreateZExtOrTrunc(Part, Result->getType());
    Result = CreateOr(Start > Offset ? CreateShl(Part, Start - Offset) : Part,
                      Result);
  }
  return Result;
}

Value *Builder::fromBits(ArrayRef<Value *> From, Type *Ty) {
  unsigned Width = getDataLayout().getTypeSizeInBits(Ty->getScalarType());
  Value *Result = PoisonValue::get(Ty);
  for (unsigned N = 0; N != countElements(Ty); ++N) {
    Value *Element = CreateBitOrPointerCast(
        extractBits(From, uint64_t(N) * Width, Width), Ty->getScalarType());
    Result =
        Ty->isVectorTy() ? CreateInsertElement(Result, Element, N) : Element;
  }
  return Result;
}

Bits Builder::toDwords(Value *V) {
  Bits Parts = toBits(V);
  Bits Dwords;
  for (uint64_t Offset = 0;
       Offset < getDataLayout().getTypeSizeInBits(V->getType()); Offset += 32)
    Dwords.push_back(extractBits(Parts, Offset, 32));
  return Dwords;
}

static void
forEachMember(const DataLayout &DL, Type *Ty,
              function_ref<void(unsigned, Type *, uint64_t)> Visit) {
  if (auto *Struct = dyn_cast<StructType>(Ty)) {
    for (auto [N, Member] : enumerate(Struct->elements()))
      Visit(N, Member, DL.getStructLayout(Struct)->getElementOffset(N));
    return;
  }
  for (unsigned N = 0; N != Ty->getArrayNumElements(); ++N)
    Visit(N, Ty->getArrayElementType(),
          N * DL.getTypeAllocSize(Ty->getArrayElementType()));
}

Value *Builder::assemble(Type *Ty, function_ref<Value *(Type *, uint64_t)> Leaf,
                         uint64_t Offset) {
  if (!Ty->isAggregateType())
    return Leaf(Ty, Offset);
  Value *Result = PoisonValue::get(Ty);
  forEachMember(
      getDataLayout(), Ty, [&](unsigned N, Type *Member, uint64_t At) {
        Result =
            CreateInsertValue(Result, assemble(Member, Leaf, Offset + At), N);
      });
  return Result;
}

void Builder::disassemble(Value *V, function_ref<void(Value *, uint64_t)> Leaf,
                          uint64_t Offset) {
  if (!V->getType()->isAggregateType())
    return Leaf(V, Offset);
  forEachMember(getDataLayout(), V->getType(),
                [&](unsigned N, Type *, uint64_t At) {
                  disassemble(CreateExtractValue(V, N), Leaf, Offset + At);
                });
}

void clover::replaceAndErase(Instruction &I, Value *With) {
  if (With)
    I.replaceAllUsesWith(With);
  I.eraseFromParent();
}

SmallVector<const Value *> clover::getObjects(const Value *Pointer) {
  SmallVector<const Value *> Objects;
  getUnderlyingObjects(Pointer, Objects, nullptr, /*MaxLookup=*/0);
  return Objects;
}

SmallVector<Value *, 2> clover::getAlternatives(Value *V) {
  SmallSetVector<Value *, 8> Seen;
  Seen.insert(V);
  SmallVector<Value *, 2> Found;
  for (size_t N = 0; N != Seen.size(); ++N) {
    auto *I = dyn_cast<Instruction>(Seen[N]);
    if (isa_and_present<SelectInst, PHINode, FreezeInst>(I))
      Seen.insert(I->op_begin() + isa<SelectInst>(I), I->op_end());
    else if (!isa<UndefValue>(Seen[N]))
      Found.push_back(Seen[N]);
  }
  return Found;
}

Instruction *clover::duplicateUnder(Instruction &I, Value *Condition) {
  Instruction *Then = nullptr;
  Instruction *Else = nullptr;
  SplitBlockAndInsertIfThenElse(Condition, &I, &Then, &Else);
  Instruction *Copy = I.clone();
  Copy->insertBefore(Then);
  if (!I.getType()->isVoidTy()) {
    PHINode *Either = PHINode::Create(I.getType(), 2, "", I.getIterator());
    I.replaceAllUsesWith(Either);
    Either->addIncoming(Copy, Then->getParent());
    Either->addIncoming(&I, Else->getParent());
  }
  I.moveBefore(Else);
  return Copy;
}

SmallVector<CallBase *, 1> clover::specializeArgument(CallBase &Call,
                                                      unsigned N) {
  Value *Chosen = Call.getArgOperand(N);
  SmallVector<Value *, 2> Alternatives = getAlternatives(Chosen);
  if (Alternatives.empty() || any_of(Alternatives, IsaPred<Instruction>))
    return {&Call};
  SmallVector<CallBase *, 1> Parts;
  for (Value *Alternative : Alternatives) {
    Instruction *Part =
        Alternative == Alternatives.back()
            ? &Call
            : duplicateUnder(Call,
                             Builder(&Call).CreateICmpEQ(Chosen, Alternative));
    Parts.push_back(cast<CallBase>(Part));
    Parts.back()->setArgOperand(N, Alternative);
  }
  return Parts;
}

void clover::foldConstants(Function &F) {
  for (Instruction &I : instructions(F))
    for (Use &Operand : I.operands())
      if (isa<ConstantExpr, ConstantVector>(Operand))
        Operand =
            ConstantFoldConstant(cast<Constant>(Operand), F.getDataLayout());
}

void clover::lowerVectorCasts(Function &F) {
  foldConstants(F);
  for (BitCastInst *Cast : collect<BitCastInst>(F, [](BitCastInst &I) {
         return I.getSrcTy()->isVectorTy() != I.getDestTy()->isVectorTy() ||
                countElements(I.getSrcTy()) != countElements(I.getDestTy());
       })) {
    Builder B(Cast);
    replaceAndErase(
        *Cast, B.fromBits(B.toBits(Cast->getOperand(0)), Cast->getDestTy()));
  }
}
