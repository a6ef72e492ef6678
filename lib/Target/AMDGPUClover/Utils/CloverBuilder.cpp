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

using namespace llvm;
using namespace llvm::clover;

Builder::Builder(Instruction *Before)
    : IRBuilder(Before->getContext(),
                InstSimplifyFolder(Before->getDataLayout())) {
  SetInsertPoint(Before);
}

Bits Builder::createOperation(Operation Op, ArrayRef<Value *> Sources,
                              unsigned NumResults) {
  SmallVector<Value *, 8> Dwords;
  for (Value *Source : Sources)
    Dwords.push_back(CreateBitCast(Source, getInt32Ty()));
  CallInst *Call = createOperationCall(*this, Op, Dwords, NumResults);
  if (NumResults == 1)
    return {Call};
  Bits Results;
  for (unsigned N = 0; N != NumResults; ++N)
    Results.push_back(CreateExtractValue(Call, N));
  return Results;
}

Value *Builder::createMulHigh(Value *X, Value *Y, bool IsSigned) {
  unsigned Width = X->getType()->getIntegerBitWidth();
  // Fewer partial products than those of the extended factors.
  if (IsSigned && Width > 32) {
    Value *High = createMulHigh(X, Y, /*IsSigned=*/false);
    High = CreateSub(High, CreateAnd(CreateAShr(X, Width - 1), Y));
    return CreateSub(High, CreateAnd(CreateAShr(Y, Width - 1), X));
  }
  Value *WideX = CreateIntCast(X, getIntNTy(2 * Width), IsSigned);
  Value *WideY = CreateIntCast(Y, getIntNTy(2 * Width), IsSigned);
  return CreateTrunc(CreateLShr(CreateMul(WideX, WideY), Width), X->getType());
}

Value *Builder::createParameter(uint64_t ByteOffset) {
  return createOperation({Opcode::ReadParameter, 0, 0, uint32_t(ByteOffset)},
                         {}, 1)[0];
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
