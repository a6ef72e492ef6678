//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Fits calls to definitions that came from another front end. SPIR passes and
/// returns every struct by its address. For our target, Clang passes a small
/// struct as one value of another type, or field by field.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverDiagnostics.h"
#include "AMDGPUClover/Utils/CloverInstructions.h"
#include "AMDGPUClover/Utils/CloverProgram.h"
#include "CloverLink.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace llvm::clover;

Value *clover::convertArgument(IRBuilderBase &B, Value *V, Type *Ty) {
  if (V->getType() == Ty)
    return V;
  if (V->getType()->isPointerTy() && Ty->isPointerTy())
    return B.CreatePointerBitCastOrAddrSpaceCast(V, Ty);
  if (V->getType()->isIntegerTy() && Ty->isIntegerTy())
    return B.CreateZExtOrTrunc(V, Ty);
  return CastInst::isBitOrNoopPointerCastable(
             V->getType(), Ty, B.GetInsertBlock()->getDataLayout())
             ? B.CreateBitOrPointerCast(V, Ty)
             : nullptr;
}

namespace {

/// The parameters of a call or of a function, less the address of the result.
struct Side {
  Side(FunctionType *Signature, AttributeList Attributes);
  /// Returns the struct that the next parameter stands for in whole, if any.
  Type *getStruct() const;
  bool isInMemory() const { return getMemoryType() != nullptr; }
  bool isAtEnd() const { return Next == Types.size(); }

  ArrayRef<Type *> Types;
  AttributeList Attributes;
  Type *Result;
  bool ReturnsInMemory;
  unsigned Next;

private:
  Type *getMemoryType() const;
};

class CallAdapter {
public:
  CallAdapter(CallInst &Call, Function &Callee)
      : Call(Call), Callee(Callee), DL(Callee.getDataLayout()), B(&Call),
        Given(Call.getFunctionType(), Call.getAttributes()),
        Taken(Callee.getFunctionType(), Callee.getAttributes()) {}

  /// Returns false if the two cannot mean the same.
  bool run();

private:
  Value *makeSlot(uint64_t Bytes);
  bool forEachPiece(Side &S, Type *Struct,
                    function_ref<void(unsigned Index, uint64_t Offset)> Visit);
  bool passStruct(Type *Struct);

  CallInst &Call;
  Function &Callee;
  const DataLayout &DL;
  IRBuilder<> B;
  Side Given, Taken;
  SmallVector<Value *> Arguments;
};

} // namespace

Side::Side(FunctionType *Signature, AttributeList Attributes)
    : Types(Signature->params()), Attributes(Attributes),
      Result(Attributes.getParamStructRetType(0)), ReturnsInMemory(Result),
      Next(ReturnsInMemory) {
  if (!ReturnsInMemory)
    Result = Signature->getReturnType();
}

Type *Side::getMemoryType() const {
  Type *ByValue = Attributes.getParamByValType(Next);
  return ByValue ? ByValue : Attributes.getParamByRefType(Next);
}

Type *Side::getStruct() const {
  if (isAtEnd())
    return nullptr;
  return isInMemory() ? getMemoryType() : dyn_cast<StructType>(Types[Next]);
}

/// It has room for a struct of that size, and for a wider value in its place.
Value *CallAdapter::makeSlot(uint64_t Bytes) {
  constexpr Align ForAnyType = Align::Constant<128>();
  return new AllocaInst(ArrayType::get(B.getInt8Ty(), alignTo(Bytes, 8)),
                        DL.getAllocaAddrSpace(), nullptr,
                        std::min(ForAnyType, Align(PowerOf2Ceil(Bytes + 1))),
                        "", Call.getFunction()->front().begin());
}

/// Takes the parameters that hold \p Struct as values.
bool CallAdapter::forEachPiece(Side &S, Type *Struct,
                               function_ref<void(unsigned, uint64_t)> Visit) {
  uint64_t Bytes = DL.getTypeAllocSize(Struct);
  if (S.isAtEnd() || Bytes == 0)
    return Bytes == 0;
  if (uint64_t Whole = DL.getTypeAllocSize(S.Types[S.Next]); Whole >= Bytes) {
    bool Fits = Whole <= alignTo(Bytes, 8);
    if (Fits)
      Visit(S.Next++, 0);
    return Fits;
  }
  auto *Fields = dyn_cast<StructType>(Struct);
  for (unsigned N = 0; Fields && N != Fields->getNumElements(); ++N) {
    if (S.isAtEnd() || DL.getTypeAllocSize(S.Types[S.Next]) >
                           DL.getTypeAllocSize(Fields->getElementType(N)))
      return false;
    Visit(S.Next++, DL.getStructLayout(Fields)->getElementOffset(N));
  }
  return Fields;
}

bool CallAdapter::passStruct(Type *Struct) {
  uint64_t Bytes = DL.getTypeAllocSize(Struct);
  Value *Copy = makeSlot(Bytes);
  auto At = [&](uint64_t Offset) {
    return B.CreatePtrAdd(Copy, B.getInt32(Offset));
  };
  auto Store = [&](unsigned Index, uint64_t Offset) {
    B.CreateAlignedStore(Call.getArgOperand(Index), At(Offset), Align(1));
  };
  auto Load = [&](unsigned Index, uint64_t Offset) {
    Arguments.push_back(
        B.CreateAlignedLoad(Taken.Types[Index], At(Offset), Align(1)));
  };
  if (Given.isInMemory())
    B.CreateMemCpy(Copy, {}, Call.getArgOperand(Given.Next++), {},
                   B.getInt32(Bytes));
  else if (!forEachPiece(Given, Struct, Store))
    return false;
  if (!Taken.isInMemory())
    return forEachPiece(Taken, Struct, Load);
  Arguments.push_back(Copy);
  return Copy->getType() == Taken.Types[Taken.Next++];
}

bool CallAdapter::run() {
  auto SizeOf = [&](Type *Ty) {
    return Ty->isSized() ? DL.getTypeAllocSize(Ty).getFixedValue() : 0;
  };
  uint64_t ResultBytes = std::max(SizeOf(Given.Result), SizeOf(Taken.Result));
  bool ReturnsStruct = Given.ReturnsInMemory || Taken.ReturnsInMemory ||
                       Given.Result->isAggregateType() ||
                       Taken.Result->isAggregateType();
  Value *Slot = ReturnsStruct ? makeSlot(ResultBytes) : nullptr;
  if (Taken.ReturnsInMemory)
    Arguments.push_back(Slot);

  while (!Given.isAtEnd() || !Taken.isAtEnd()) {
    // A struct as a value may be only the first field of one in memory.
    Type *Struct =
        (Taken.isInMemory() || !Given.getStruct() ? Taken : Given).getStruct();
    if (Struct && !passStruct(Struct))
      return false;
    if (Struct)
      continue;
    if (Given.isAtEnd() || Taken.isAtEnd())
      return false;
    Arguments.push_back(convertArgument(B, Call.getArgOperand(Given.Next++),
                                        Taken.Types[Taken.Next++]));
  }
  if (is_contained(Arguments, nullptr))
    return false;

  CallInst *Fitted = B.CreateCall(&Callee, Arguments);
  for (unsigned N = 0; N != Arguments.size(); ++N)
    if (Type *Struct = Callee.getParamByValType(N))
      Fitted->addParamAttr(N,
                           Attribute::getWithByValType(B.getContext(), Struct));
  if (ReturnsStruct && !Fitted->getType()->isVoidTy())
    B.CreateAlignedStore(Fitted, Slot, Align(1));
  if (Given.ReturnsInMemory)
    B.CreateMemCpy(Call.getArgOperand(0), {}, Slot, {},
                   B.getInt32(SizeOf(Given.Result)));
  if (!Call.getType()->isVoidTy()) {
    Value *Result = ReturnsStruct
                        ? B.CreateAlignedLoad(Call.getType(), Slot, Align(1))
                        : convertArgument(B, Fitted, Call.getType());
    if (!Result)
      return false;
    Call.replaceAllUsesWith(Result);
  }
  Call.eraseFromParent();
  return true;
}

/// A struct that is one pointer has the type of a struct in memory.
static bool fits(const CallInst &Call, const Function &Callee) {
  Side Given(Call.getFunctionType(), Call.getAttributes());
  Side Taken(Callee.getFunctionType(), Callee.getAttributes());
  // Format 1 gives a kernel its structs as clover-normalize-kernels will.
  auto WillTake = [&](Type *Ty, const Argument &Arg) {
    if (!Arg.hasByRefAttr())
      return Ty == Arg.getType();
    return Ty ==
           withoutPadding(Arg.getParamByRefType(), Callee.getDataLayout());
  };
  if (isKernel(Callee) &&
      std::equal(Given.Types.begin(), Given.Types.end(), Callee.arg_begin(),
                 Callee.arg_end(), WillTake))
    return true;
  if (Call.getFunctionType() != Callee.getFunctionType())
    return false;
  for (; !Given.isAtEnd() && !Taken.isAtEnd(); ++Given.Next, ++Taken.Next)
    if (Given.isInMemory() != Taken.isInMemory())
      return false;
  return true;
}

Error clover::adaptCalls(Module &Linked) {
  for (Function &F : Linked)
    for (CallInst *Call : collect<CallInst>(F)) {
      auto *Callee = dyn_cast<Function>(Call->getCalledOperand());
      if (Callee && !Callee->isDeclaration() && !fits(*Call, *Callee) &&
          !CallAdapter(*Call, *Callee).run())
        return createStringError(
            "'" + getSourceName(Callee->getName()) +
            "' is called with other types than its definition has");
    }
  return Error::success();
}
