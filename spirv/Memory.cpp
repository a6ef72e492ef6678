// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Variables, addresses, loads, stores and atomics.

#include "spirv/Translator.h"

using namespace llvm;

namespace r600::spirv {

using enum Op;

void Translator::inheritAccess(Id Derived, Id Pointer) {
  if (Volatiles.contains(Pointer) || has(Pointer, Decoration::Volatile))
    Volatiles.insert(Derived);
  if (Unaligned.contains(Pointer))
    Unaligned.insert(Derived);
}

Translator::Access Translator::takeAccess(Id Pointer,
                                          ArrayRef<uint32_t> &Operands) const {
  using Mask = spv::MemoryAccessMask;
  uint32_t Given = Operands.empty() ? 0 : Operands.consume_front();
  Type *Pointee = type(pointeeOf(Pointer));
  Access Result{Align(1), (Given & uint32_t(Mask::Volatile)) != 0};
  Result.IsVolatile |=
      Volatiles.contains(Pointer) || has(Pointer, Decoration::Volatile);
  if (Given & uint32_t(Mask::Aligned)) {
    require(!Operands.empty() && isPowerOf2_32(Operands.front()),
            "an alignment is not a power of two");
    Result.Alignment = Align(Operands.consume_front());
  } else if (Pointee->isSized() && !Unaligned.contains(Pointer)) {
    Result.Alignment = Layout.getABITypeAlign(Pointee);
  }
  return Result;
}

Value *Translator::addVariable(Type *Ty, Align Alignment) {
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->front();
  return new AllocaInst(Ty, Private, nullptr, Alignment, "", Entry.begin());
}

/// It counts in bytes, so the result does not change when pointers get another
/// size.
Value *Translator::accessChain(const Instruction &I, bool HasElement,
                               bool InBounds) {
  Value *Address = pointer(I, 0);
  inheritAccess(I.Result, operand(I, 0));
  Type *Ty = type(pointeeOf(operand(I, 0)));
  GEPNoWrapFlags Flags =
      InBounds ? GEPNoWrapFlags::inBounds() : GEPNoWrapFlags::none();
  auto Step = [&](uint64_t Stride, Value *Count) {
    Address = B.CreateGEP(ArrayType::get(B.getInt8Ty(), Stride), Address, Count,
                          "", Flags);
  };
  for (size_t N = 1; N != I.Operands.size(); ++N) {
    Value *Index = scalarInteger(I, N);
    bool IsElement = HasElement && N == 1;
    if (auto *Struct = dyn_cast<StructType>(Ty); Struct && !IsElement) {
      uint64_t Field = constant(operand(I, N));
      require(Field < Struct->getNumElements(), "an index is out of bounds");
      Step(1,
           B.getInt64(Layout.getStructLayout(Struct)->getElementOffset(Field)));
      if (Struct->isPacked())
        Unaligned.insert(I.Result);
      Ty = Struct->getElementType(Field);
      continue;
    }
    require(IsElement || Ty->isArrayTy() || Ty->isVectorTy());
    if (!IsElement)
      Ty = Ty->getContainedType(0);
    if (Index == llvm::Constant::getNullValue(Index->getType()))
      continue;
    require(Ty->isSized(), "a type has no size");
    Step(Layout.getTypeAllocSize(Ty), Index);
  }
  return Address;
}

Value *Translator::copyMemory(const Instruction &I) {
  bool IsSized = I.Code == OpCopyMemorySized;
  Value *To = pointer(I, 0), *From = pointer(I, 1);
  Value *Bytes = IsSized ? scalarInteger(I, 2)
                         : B.getInt64(Layout.getTypeAllocSize(
                               sizedType(pointeeOf(operand(I, 0)))));
  ArrayRef<uint32_t> First = ArrayRef(I.Operands).drop_front(IsSized ? 3 : 2),
                     Rest = First;
  Access Target = takeAccess(operand(I, 0), Rest);
  // One set of memory operands is for both.
  Access Origin = takeAccess(operand(I, 1), Rest.empty() ? First : Rest);
  return B.CreateMemCpy(To, Target.Alignment, From, Origin.Alignment,
                        B.CreateZExtOrTrunc(Bytes, B.getInt32Ty()),
                        Target.IsVolatile || Origin.IsVolatile);
}

Value *Translator::translateMemory(const Instruction &I) {
  switch (I.Code) {
  case OpVariable: {
    Type *Ty = sizedType(pointeeOf(I.Result));
    Value *Slot = addVariable(Ty, alignmentOf(I.Result, Ty));
    if (I.Operands.size() > 1)
      B.CreateStore(value(I, 1, Ty), Slot);
    return Slot;
  }
  case OpLoad: {
    Value *From = pointer(I, 0);
    ArrayRef<uint32_t> Rest = ArrayRef(I.Operands).drop_front();
    Access How = takeAccess(operand(I, 0), Rest);
    return B.CreateAlignedLoad(sizedType(I.Type), From, How.Alignment,
                               How.IsVolatile);
  }
  case OpStore: {
    Value *Stored = value(I, 1);
    ArrayRef<uint32_t> Rest = ArrayRef(I.Operands).drop_front(2);
    Access How = takeAccess(operand(I, 0), Rest);
    return B.CreateAlignedStore(Stored, pointer(I, 0), How.Alignment,
                                How.IsVolatile);
  }
  case OpCopyMemory:
  case OpCopyMemorySized:
    return copyMemory(I);
  case OpAccessChain:
  case OpInBoundsAccessChain:
    return accessChain(I, /*HasElement=*/false,
                       I.Code == OpInBoundsAccessChain);
  case OpPtrAccessChain:
  case OpInBoundsPtrAccessChain:
    return accessChain(I, /*HasElement=*/true,
                       I.Code == OpInBoundsPtrAccessChain);
  case OpSizeOf:
  case OpPtrDiff: {
    Type *Ty = type(I.Type);
    require(Ty->isIntegerTy());
    uint64_t Size =
        Layout.getTypeAllocSize(sizedType(pointeeOf(operand(I, 0))));
    if (I.Code == OpSizeOf)
      return B.CreateZExtOrTrunc(B.getInt64(Size), Ty);
    // The device's addresses have 32 bits in any module.
    Value *Bytes = B.CreateSub(B.CreatePtrToInt(pointer(I, 0), B.getInt32Ty()),
                               B.CreatePtrToInt(pointer(I, 1), B.getInt32Ty()));
    return B.CreateSExtOrTrunc(
        B.CreateSDiv(Bytes, B.getInt32(std::min<uint64_t>(Size, INT32_MAX))),
        Ty);
  }
  default:
    return nullptr;
  }
}

using RMW = AtomicRMWInst;

static const std::map<Op, RMW::BinOp> AtomicUpdates = {
    {OpAtomicExchange, RMW::Xchg},
    {OpAtomicIAdd, RMW::Add},
    {OpAtomicISub, RMW::Sub},
    {OpAtomicIIncrement, RMW::Add},
    {OpAtomicIDecrement, RMW::Sub},
    {OpAtomicSMin, RMW::Min},
    {OpAtomicUMin, RMW::UMin},
    {OpAtomicSMax, RMW::Max},
    {OpAtomicUMax, RMW::UMax},
    {OpAtomicAnd, RMW::And},
    {OpAtomicOr, RMW::Or},
    {OpAtomicXor, RMW::Xor},
    {OpAtomicFlagTestAndSet, RMW::Xchg}};

/// The operands start with a pointer, a scope and the semantics.
Value *Translator::accessAtomically(const Instruction &I) {
  constexpr AtomicOrdering Relaxed = AtomicOrdering::Monotonic;
  Value *Address = pointer(I, 0);
  Type *Ty = type(pointeeOf(operand(I, 0))), *Dword = B.getInt32Ty();
  require(Ty == Dword || Ty->isFloatTy(),
          "the device has atomics only for 32 bits");
  auto Data = [&](size_t N) { return B.CreateBitCast(value(I, N, Ty), Dword); };
  switch (I.Code) {
  case OpAtomicLoad:
    return B.CreateLoad(Ty, Address, /*isVolatile=*/true);
  case OpAtomicStore:
  case OpAtomicFlagClear:
    return B.CreateStore(I.Code == OpAtomicStore ? Data(3) : B.getInt32(0),
                         Address, /*isVolatile=*/true);
  case OpAtomicCompareExchange:
  case OpAtomicCompareExchangeWeak: {
    Value *Pair =
        B.CreateAtomicCmpXchg(Address, Data(5), Data(4), {}, Relaxed, Relaxed);
    return B.CreateBitCast(B.CreateExtractValue(Pair, 0), Ty);
  }
  default:
    Value *Given = I.Operands.size() > 3 ? Data(3) : B.getInt32(1);
    Value *Old = B.CreateAtomicRMW(AtomicUpdates.at(I.Code), Address, Given, {},
                                   Relaxed);
    return I.Code == OpAtomicFlagTestAndSet ? B.CreateIsNotNull(Old)
                                            : B.CreateBitCast(Old, Ty);
  }
}

Value *Translator::translateAtomic(const Instruction &I) {
  if (!AtomicUpdates.contains(I.Code) &&
      !is_contained({OpAtomicLoad, OpAtomicStore, OpAtomicFlagClear,
                     OpAtomicCompareExchange, OpAtomicCompareExchangeWeak},
                    I.Code))
    return nullptr;
  constexpr uint64_t AnyOrder = 0x1E, AllMemory = 0x300;
  auto *Semantics = dyn_cast<ConstantInt>(value(I, 2));
  bool IsOrdered = !Semantics || (Semantics->getZExtValue() & AnyOrder);
  if (IsOrdered)
    synchronize("mem_fence", B.getInt32(AllMemory));
  Value *Result = accessAtomically(I);
  if (IsOrdered)
    synchronize("mem_fence", B.getInt32(AllMemory));
  return Result;
}

} // namespace r600::spirv
