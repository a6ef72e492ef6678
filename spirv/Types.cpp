// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Types, constants, and the variables of the whole program.

#include "spirv/Translator.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace r600::spirv {

using enum Op;

Type *Translator::type(Id Of) const {
  auto Found = Types.find(Of);
  require(Found != Types.end(), "an operand is not a type");
  return Found->second;
}

Type *Translator::sizedType(Id Of) const {
  require(type(Of)->isSized(), "a type has no size");
  return type(Of);
}

Id Translator::pointeeOf(Id Pointer) const {
  const Instruction &Kind = typeOf(Pointer);
  require(Kind.Code == OpTypePointer);
  return operand(Kind, 1);
}

static unsigned findAddressSpace(uint32_t StorageClass) {
  switch (spv::StorageClass(StorageClass)) {
  case spv::StorageClass::Function:
  case spv::StorageClass::Input:
    return Private;
  case spv::StorageClass::CrossWorkgroup:
    return Global;
  case spv::StorageClass::UniformConstant:
    return Constant;
  case spv::StorageClass::Workgroup:
    return Local;
  case spv::StorageClass::Generic:
    return Generic;
  default:
    refuse("the device lacks the storage class " + Twine(StorageClass));
  }
}

/// LLVM walks a type recursively, and counts its size in bits.
Type *Translator::makeAggregate(const Instruction &I) {
  constexpr uint64_t MaxDepth = 255, MaxParts = 1 << 20, MaxBytes = 1ULL << 32;
  bool IsArray = I.Code == OpTypeArray;
  ArrayRef<Id> Members =
      ArrayRef(I.Operands).take_front(IsArray ? 1 : SIZE_MAX);
  Complexity Total;
  SmallVector<Type *> Parts;
  for (Id Member : Members) {
    Parts.push_back(sizedType(Member));
    Total.Depth = std::max(Total.Depth, Complexities[Member].Depth + 1);
    Total.Parts += Complexities[Member].Parts + 1;
  }
  require(Total.Depth <= MaxDepth && Total.Parts <= MaxParts,
          "the type is too complex");
  Complexities[I.Result] = Total;
  if (!IsArray)
    return StructType::get(Context, Parts, has(I.Result, Decoration::CPacked));
  uint64_t Count = constant(operand(I, 1));
  uint64_t Stride = std::max<uint64_t>(Layout.getTypeAllocSize(Parts[0]), 1);
  require(Count <= MaxBytes / Stride, "the array is larger than 4 GiB");
  return ArrayType::get(Parts[0], Count);
}

Type *Translator::translateType(const Instruction &I) {
  switch (I.Code) {
  case OpTypeVoid:
    return B.getVoidTy();
  case OpTypeBool:
    return B.getInt1Ty();
  case OpTypeInt:
    require(is_contained({8U, 16U, 32U, 64U}, operand(I, 0)),
            "the device lacks this width");
    return B.getIntNTy(operand(I, 0));
  case OpTypeFloat:
    require(I.Operands.size() == 1, "the device lacks this encoding");
    if (operand(I, 0) == 16)
      return B.getHalfTy();
    return operand(I, 0) == 32 ? B.getFloatTy() : B.getDoubleTy();
  case OpTypeVector: {
    Type *Element = type(operand(I, 0));
    require(Element->isIntegerTy() || Element->isFloatingPointTy());
    require(is_contained({2U, 3U, 4U, 8U, 16U}, operand(I, 1)),
            "the device lacks this length");
    return FixedVectorType::get(Element, operand(I, 1));
  }
  case OpTypeArray:
  case OpTypeStruct:
    return makeAggregate(I);
  case OpTypeOpaque:
    return StructType::create(Context);
  case OpTypePointer:
    return B.getPtrTy(findAddressSpace(operand(I, 0)));
  case OpTypeForwardPointer:
    return B.getPtrTy(findAddressSpace(operand(I, 1)));
  case OpTypeFunction: {
    SmallVector<Type *> Taken;
    for (Id Parameter : drop_begin(I.Operands))
      Taken.push_back(sizedType(Parameter));
    Type *Result = type(operand(I, 0));
    require(Result->isVoidTy() || Result->isSized());
    return FunctionType::get(Result, Taken, /*isVarArg=*/false);
  }
  // As Clang has them for our target.
  case OpTypeImage:
  case OpTypeSampledImage:
  case OpTypeSampler:
    return B.getPtrTy(Constant);
  case OpTypeEvent:
    return B.getPtrTy(Private);
  default:
    return nullptr;
  }
}

static std::optional<uint64_t> parseBits(StringRef Text, unsigned Bytes) {
  if (double Real = 0; Text.contains('.') && Bytes >= 4 && to_float(Text, Real))
    return Bytes == 4 ? bit_cast<uint32_t>(float(Real))
                      : bit_cast<uint64_t>(Real);
  if (int64_t Signed = 0; to_integer(Text, Signed) && isIntN(Bytes * 8, Signed))
    return Signed;
  if (uint64_t Unsigned = 0;
      to_integer(Text, Unsigned) && isUIntN(Bytes * 8, Unsigned))
    return Unsigned;
  return std::nullopt;
}

llvm::Constant *Translator::makeScalar(const Instruction &I, uint64_t Default) {
  Type *Ty = type(I.Type);
  require(Ty->isIntegerTy() || Ty->isFloatingPointTy());
  uint64_t Bits = Default;
  std::optional<uint32_t> Number = findLiteral(I.Result, Decoration::SpecId);
  if (Number && Constants.Values.contains(*Number)) {
    StringRef Text = Constants.Values[*Number];
    unsigned Bytes = Layout.getTypeStoreSize(Ty);
    std::optional<uint64_t> Given = parseBits(Text, Bytes);
    if (!Given)
      refuse("'" + Text + "' is not a value for the " + Twine(Bytes) +
             "-byte specialization constant " + Twine(*Number));
    Bits = Ty->isIntegerTy(1) ? *Given != 0 : *Given;
    Constants.Found.insert(*Number);
  }
  APInt Integer = APInt(64, Bits).zextOrTrunc(Ty->getScalarSizeInBits());
  return ConstantExpr::getBitCast(B.getInt(Integer), Ty);
}

Value *Translator::translateConstant(const Instruction &I) {
  switch (I.Code) {
  case OpUndef:
    return UndefValue::get(sizedType(I.Type));
  case OpConstantNull:
    return llvm::Constant::getNullValue(sizedType(I.Type));
  case OpConstantTrue:
  case OpSpecConstantTrue:
    return makeScalar(I, 1);
  case OpConstantFalse:
  case OpSpecConstantFalse:
    return makeScalar(I, 0);
  case OpConstant:
  case OpSpecConstant:
    return makeScalar(
        I, Make_64(I.Operands.size() > 1 ? operand(I, 1) : 0, operand(I, 0)));
  case OpConstantSampler: {
    // The CLK_ flags of OpenCL C.
    constexpr uint32_t Nearest = 0x10, Linear = 0x20;
    uint32_t Flags = (operand(I, 0) << 1) | (operand(I, 1) != 0) |
                     (operand(I, 2) ? Linear : Nearest);
    return ConstantExpr::getIntToPtr(B.getInt32(Flags), B.getPtrTy(Constant));
  }
  case OpConstantComposite:
  case OpSpecConstantComposite:
  case OpSpecConstantOp:
    break;
  default:
    return nullptr;
  }

  // The builder folds an operation on constants. What it cannot fold lands
  // here.
  require(!Function, "a constant is inside a function");
  auto *Scratch =
      llvm::Function::Create(FunctionType::get(B.getVoidTy(), false),
                             GlobalValue::InternalLinkage, "", M);
  B.SetInsertPoint(BasicBlock::Create(Context, "", Scratch));
  scope_exit Erase([&] {
    B.ClearInsertionPoint();
    Scratch->eraseFromParent();
  });
  Instruction Operation = I;
  Operation.Code = OpCompositeConstruct;
  if (I.Code == OpSpecConstantOp) {
    Operation.Code = Op(operand(I, 0));
    Operation.Operands.erase(Operation.Operands.begin());
  }
  Value *Result = translateOperation(Operation);
  require(isa<llvm::Constant>(Result),
          "its value is not known before the program runs");
  return Result;
}

Align Translator::alignmentOf(Id Object, Type *Ty) const {
  uint32_t Bytes = findLiteral(Object, Decoration::Alignment).value_or(1);
  require(isPowerOf2_32(Bytes), "an alignment is not a power of two");
  return std::max(Align(Bytes), Layout.getABITypeAlign(Ty));
}

/// It gets its name and its linkage at the end.
Value *Translator::addGlobalVariable(const Instruction &I) {
  Type *Ty = sizedType(pointeeOf(I.Result));
  unsigned Space = findAddressSpace(operand(I, 0));
  require(Space != Private && Space != Generic,
          "a variable of the program cannot have this storage class");
  llvm::Constant *First =
      Space == Local ? UndefValue::get(Ty) : llvm::Constant::getNullValue(Ty);
  if (I.Operands.size() > 1)
    First = cast<llvm::Constant>(value(I, 1, Ty));
  bool IsConstant = Space == Constant || has(I.Result, Decoration::Constant);
  auto *Variable =
      new GlobalVariable(M, Ty, IsConstant, GlobalValue::InternalLinkage, First,
                         "", nullptr, GlobalValue::NotThreadLocal, Space);
  Variable->setAlignment(alignmentOf(I.Result, Ty));
  return Variable;
}

} // namespace r600::spirv
