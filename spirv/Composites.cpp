// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Builds vectors, arrays and structs, and takes them apart.

#include "spirv/Translator.h"

using namespace llvm;

namespace r600::spirv {

using enum Op;

static uint64_t countParts(Type *Ty) {
  if (auto *Vector = dyn_cast<FixedVectorType>(Ty))
    return Vector->getNumElements();
  require(Ty->isAggregateType());
  return Ty->isArrayTy() ? Ty->getArrayNumElements()
                         : Ty->getStructNumElements();
}

static Value *extract(IRBuilderBase &B, Value *Whole, uint32_t Index) {
  require(Index < countParts(Whole->getType()), "an index is out of bounds");
  return Whole->getType()->isVectorTy() ? B.CreateExtractElement(Whole, Index)
                                        : B.CreateExtractValue(Whole, Index);
}

static Value *insert(IRBuilderBase &B, Value *Whole, ArrayRef<uint32_t> Path,
                     Value *Part) {
  if (Path.empty()) {
    require(Part->getType() == Whole->getType());
    return Part;
  }
  Part = insert(B, extract(B, Whole, Path[0]), Path.drop_front(), Part);
  return Whole->getType()->isVectorTy()
             ? B.CreateInsertElement(Whole, Part, Path[0])
             : B.CreateInsertValue(Whole, Part, Path[0]);
}

Value *Translator::construct(const Instruction &I) {
  Type *Ty = sizedType(I.Type);
  SmallVector<Value *> Parts;
  for (Id Of : I.Operands) {
    Value *Part = value(Of);
    // A vector is the concatenation of its operands.
    if (Ty->isVectorTy() && Part->getType()->isVectorTy())
      for (unsigned N = 0; N != countParts(Part->getType()); ++N)
        Parts.push_back(extract(B, Part, N));
    else
      Parts.push_back(Part);
  }
  require(Parts.size() == countParts(Ty), "it has the wrong number of parts");
  for (auto [N, Part] : enumerate(Parts))
    require(Part->getType() == GetElementPtrInst::getTypeAtIndex(Ty, N));

  // To fold one insertion after the other would take quadratic time.
  if (Ty->isArrayTy() && all_of(Parts, IsaPred<llvm::Constant>))
    return ConstantArray::get(cast<ArrayType>(Ty),
                              map_to_vector(Parts, CastTo<llvm::Constant>));
  Value *Whole = PoisonValue::get(Ty);
  for (auto [N, Part] : enumerate(Parts))
    Whole = Ty->isVectorTy() ? B.CreateInsertElement(Whole, Part, N)
                             : B.CreateInsertValue(Whole, Part, N);
  return Whole;
}

/// LLVM's instruction would need two vectors of one length.
Value *Translator::shuffle(const Instruction &I) {
  constexpr uint32_t NoComponent = UINT32_MAX;
  Value *First = value(I, 0), *Second = value(I, 1);
  require(type(I.Type)->isVectorTy() && First->getType()->isVectorTy());
  uint32_t Split = countParts(First->getType());
  Value *Result = UndefValue::get(type(I.Type));
  for (auto [N, From] : enumerate(drop_begin(I.Operands, 2)))
    if (From != NoComponent)
      Result = insert(B, Result, uint32_t(N),
                      From < Split ? extract(B, First, From)
                                   : extract(B, Second, From - Split));
  return Result;
}

/// The two types differ at most in which structs are packed.
static Value *copyLogically(IRBuilderBase &B, Value *From, Type *To) {
  if (From->getType() == To)
    return From;
  constexpr uint64_t MaxParts = 1 << 12;
  require(countParts(To) <= MaxParts, "the array is too long");
  Value *Copy = PoisonValue::get(To);
  for (uint32_t N = 0; N != countParts(To); ++N)
    Copy = insert(B, Copy, N,
                  copyLogically(B, extract(B, From, N),
                                GetElementPtrInst::getTypeAtIndex(To, N)));
  return Copy;
}

Value *Translator::translateComposite(const Instruction &I) {
  switch (I.Code) {
  case OpCompositeConstruct:
    return construct(I);
  case OpCompositeExtract: {
    Value *Part = value(I, 0);
    for (uint32_t Index : drop_begin(I.Operands))
      Part = extract(B, Part, Index);
    return Part;
  }
  case OpCompositeInsert: {
    Value *Whole = value(I, 1);
    return insert(B, Whole, ArrayRef(I.Operands).drop_front(2), value(I, 0));
  }
  case OpVectorShuffle:
    return shuffle(I);
  case OpVectorExtractDynamic:
    require(ExtractElementInst::isValidOperands(value(I, 0), value(I, 1)));
    if (Value *Answer = queryAxis(I))
      return Answer;
    return B.CreateExtractElement(value(I, 0), value(I, 1));
  case OpVectorInsertDynamic:
    require(InsertElementInst::isValidOperands(value(I, 0), value(I, 1),
                                               value(I, 2)));
    return B.CreateInsertElement(value(I, 0), value(I, 1), value(I, 2));
  case OpCopyObject:
  case OpExpectKHR:
    inheritAccess(I.Result, operand(I, 0));
    return value(I, 0);
  case OpCopyLogical:
    return copyLogically(B, value(I, 0), sizedType(I.Type));
  default:
    return nullptr;
  }
}

} // namespace r600::spirv
