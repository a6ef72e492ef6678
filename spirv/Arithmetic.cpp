// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Arithmetic, comparisons and conversions.

#include "spirv/Translator.h"

using namespace llvm;

namespace r600::spirv {

using enum Op;
using IR = llvm::Instruction;

static const std::map<Op, IR::BinaryOps> BinaryOperators = {
    {OpIAdd, IR::Add},
    {OpISub, IR::Sub},
    {OpIMul, IR::Mul},
    {OpUDiv, IR::UDiv},
    {OpSDiv, IR::SDiv},
    {OpUMod, IR::URem},
    {OpSRem, IR::SRem},
    {OpFAdd, IR::FAdd},
    {OpFSub, IR::FSub},
    {OpFMul, IR::FMul},
    {OpFDiv, IR::FDiv},

    {OpBitwiseAnd, IR::And},
    {OpBitwiseOr, IR::Or},
    {OpBitwiseXor, IR::Xor},
    {OpLogicalAnd, IR::And},
    {OpLogicalOr, IR::Or},
    {OpShiftLeftLogical, IR::Shl},
    {OpShiftRightLogical, IR::LShr},
    {OpShiftRightArithmetic, IR::AShr}};

static const std::map<Op, CmpInst::Predicate> Predicates = {
    {OpIEqual, CmpInst::ICMP_EQ},
    {OpINotEqual, CmpInst::ICMP_NE},
    {OpLogicalEqual, CmpInst::ICMP_EQ},
    {OpLogicalNotEqual, CmpInst::ICMP_NE},
    {OpPtrEqual, CmpInst::ICMP_EQ},
    {OpPtrNotEqual, CmpInst::ICMP_NE},
    {OpUGreaterThan, CmpInst::ICMP_UGT},
    {OpSGreaterThan, CmpInst::ICMP_SGT},
    {OpUGreaterThanEqual, CmpInst::ICMP_UGE},
    {OpSGreaterThanEqual, CmpInst::ICMP_SGE},
    {OpULessThan, CmpInst::ICMP_ULT},
    {OpSLessThan, CmpInst::ICMP_SLT},
    {OpULessThanEqual, CmpInst::ICMP_ULE},
    {OpSLessThanEqual, CmpInst::ICMP_SLE},
    {OpFOrdEqual, CmpInst::FCMP_OEQ},
    {OpFUnordEqual, CmpInst::FCMP_UEQ},
    {OpFOrdNotEqual, CmpInst::FCMP_ONE},
    {OpFUnordNotEqual, CmpInst::FCMP_UNE},
    {OpFOrdLessThan, CmpInst::FCMP_OLT},
    {OpFUnordLessThan, CmpInst::FCMP_ULT},
    {OpFOrdGreaterThan, CmpInst::FCMP_OGT},
    {OpFUnordGreaterThan, CmpInst::FCMP_UGT},
    {OpFOrdLessThanEqual, CmpInst::FCMP_OLE},
    {OpFUnordLessThanEqual, CmpInst::FCMP_ULE},
    {OpFOrdGreaterThanEqual, CmpInst::FCMP_OGE},
    {OpFUnordGreaterThanEqual, CmpInst::FCMP_UGE},
    {OpLessOrGreater, CmpInst::FCMP_ONE},
    {OpOrdered, CmpInst::FCMP_ORD},
    {OpUnordered, CmpInst::FCMP_UNO}};

static unsigned countElements(Type *Ty) {
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Vector->getNumElements() : 1;
}

static void requireSameLength(Type *A, Type *B) {
  require(countElements(A) == countElements(B));
}

static FastMathFlags toFastMathFlags(uint32_t Mask) {
  auto Has = [&](spv::FPFastMathModeShift Bit) {
    return (Mask >> uint32_t(Bit)) & 1;
  };
  using enum spv::FPFastMathModeShift;
  FastMathFlags Flags;
  Flags.setNoNaNs(Has(NotNaN));
  Flags.setNoInfs(Has(NotInf));
  Flags.setNoSignedZeros(Has(NSZ));
  Flags.setAllowReciprocal(Has(AllowRecip));
  return Has(Fast) ? FastMathFlags::getFast() : Flags;
}

/// Gives a remainder the sign of its divisor.
static Value *toModulus(IRBuilderBase &B, Value *Rest, Value *Divisor) {
  if (Rest->getType()->isIntOrIntVectorTy()) {
    Value *Differs = B.CreateAnd(B.CreateIsNotNull(Rest),
                                 B.CreateIsNeg(B.CreateXor(Rest, Divisor)));
    return B.CreateSelect(Differs, B.CreateAdd(Rest, Divisor), Rest);
  }
  Value *Signed = B.CreateBinaryIntrinsic(Intrinsic::copysign, Rest, Divisor);
  return B.CreateSelect(B.CreateFCmpONE(Signed, Rest),
                        B.CreateFAdd(Rest, Divisor), Signed);
}

static Value *makePair(IRBuilderBase &B, Value *Low, Value *High) {
  Value *Pair =
      PoisonValue::get(StructType::get(Low->getType(), High->getType()));
  return B.CreateInsertValue(B.CreateInsertValue(Pair, Low, 0), High, 1);
}

Value *Translator::translateArithmetic(const Instruction &I) {
  auto Left = [&](bool IsReal) {
    return IsReal ? reals(I, 0) : integers(I, 0);
  };
  auto Right = [&] { return value(I, 1, value(I, 0)->getType()); };
  if (auto Found = BinaryOperators.find(I.Code);
      Found != BinaryOperators.end()) {
    IR::BinaryOps Code = Found->second;
    bool IsReal = is_contained({IR::FAdd, IR::FSub, IR::FMul, IR::FDiv}, Code);
    Value *X = Left(IsReal), *Y;
    if (IR::isShift(Code)) {
      // Too large an amount gives any value, but does no harm.
      requireSameLength(X->getType(), integers(I, 1)->getType());
      Y = B.CreateAnd(B.CreateZExtOrTrunc(value(I, 1), X->getType()),
                      X->getType()->getScalarSizeInBits() - 1);
    } else {
      Y = Right();
    }
    Value *Result = B.CreateBinOp(Code, X, Y);
    auto *Made = dyn_cast<BinaryOperator>(Result);
    if (Made && IsReal)
      Made->setFastMathFlags(toFastMathFlags(
          findLiteral(I.Result, Decoration::FPFastMathMode).value_or(0)));
    if (isa_and_nonnull<OverflowingBinaryOperator>(Made)) {
      Made->setHasNoSignedWrap(has(I.Result, Decoration::NoSignedWrap));
      Made->setHasNoUnsignedWrap(has(I.Result, Decoration::NoUnsignedWrap));
    }
    return Result;
  }

  switch (I.Code) {
  case OpSNegate:
    return B.CreateNeg(integers(I, 0));
  case OpFNegate:
    return B.CreateFNeg(reals(I, 0));
  case OpNot:
  case OpLogicalNot:
    return B.CreateNot(integers(I, 0));
  case OpSMod:
    return toModulus(B, B.CreateSRem(integers(I, 0), Right()), Right());
  case OpFRem:
  case OpFMod: {
    Value *X = reals(I, 0);
    Value *Rest = Function ? callBuiltin("fmod", X->getType(),
                                         {asSigned(X), asSigned(Right())})
                           : B.CreateFRem(X, Right());
    return I.Code == OpFMod ? toModulus(B, Rest, Right()) : Rest;
  }
  case OpVectorTimesScalar: {
    Value *X = reals(I, 0);
    require(X->getType()->isVectorTy());
    Value *Factor = value(I, 1, X->getType()->getScalarType());
    return B.CreateFMul(
        X, B.CreateVectorSplat(countElements(X->getType()), Factor));
  }
  case OpDot:
    return callBuiltin("dot", type(I.Type),
                       {asSigned(reals(I, 0)), asSigned(Right())});
  case OpIAddCarry: {
    Value *Sum = B.CreateAdd(integers(I, 0), Right());
    return makePair(
        B, Sum, B.CreateZExt(B.CreateICmpULT(Sum, Right()), Sum->getType()));
  }
  case OpISubBorrow: {
    Value *X = integers(I, 0);
    Value *Borrow = B.CreateZExt(B.CreateICmpULT(X, Right()), X->getType());
    return makePair(B, B.CreateSub(X, Right()), Borrow);
  }
  case OpSMulExtended:
  case OpUMulExtended: {
    Value *X = integers(I, 0);
    auto As = I.Code == OpSMulExtended ? asSigned : asUnsigned;
    Value *High = callBuiltin("mul_hi", X->getType(), {As(X), As(Right())});
    return makePair(B, B.CreateMul(X, Right()), High);
  }
  case OpBitCount: {
    Value *Count = B.CreateUnaryIntrinsic(Intrinsic::ctpop, integers(I, 0));
    require(type(I.Type)->isIntOrIntVectorTy());
    requireSameLength(Count->getType(), type(I.Type));
    return B.CreateZExtOrTrunc(Count, type(I.Type));
  }
  case OpBitReverse:
    return B.CreateUnaryIntrinsic(Intrinsic::bitreverse, integers(I, 0));
  default:
    return nullptr;
  }
}

Value *Translator::translateComparison(const Instruction &I) {
  if (auto Found = Predicates.find(I.Code); Found != Predicates.end()) {
    bool IsOfPointers = I.Code == OpPtrEqual || I.Code == OpPtrNotEqual;
    Value *X = CmpInst::isFPPredicate(Found->second) ? reals(I, 0)
               : IsOfPointers                        ? pointer(I, 0)
                                                     : integers(I, 0);
    return B.CreateCmp(Found->second, X, value(I, 1, X->getType()));
  }
  // The built-ins know how the chips treat denormals.
  auto Classify = [&](const char *Name) {
    Value *X = reals(I, 0);
    Type *Ty = X->getType();
    Type *Result =
        Ty->isVectorTy()
            ? Ty->getWithNewType(B.getIntNTy(Ty->getScalarSizeInBits()))
            : B.getInt32Ty();
    return B.CreateIsNotNull(callBuiltin(Name, Result, asSigned(X)));
  };
  switch (I.Code) {
  case OpIsNan:
    return Classify("isnan");
  case OpIsInf:
    return Classify("isinf");
  case OpIsFinite:
    return Classify("isfinite");
  case OpIsNormal:
    return Classify("isnormal");
  case OpSignBitSet:
    return Classify("signbit");
  case OpAny:
  case OpAll: {
    Value *Lanes = integers(I, 0);
    require(Lanes->getType()->isVectorTy());
    Value *Result = B.CreateExtractElement(Lanes, uint64_t(0));
    for (unsigned N = 1; N != countElements(Lanes->getType()); ++N)
      Result = B.CreateBinOp(I.Code == OpAny ? IR::Or : IR::And, Result,
                             B.CreateExtractElement(Lanes, N));
    return Result;
  }
  case OpSelect:
    require(
        !SelectInst::areInvalidOperands(value(I, 0), value(I, 1), value(I, 2)));
    return B.CreateSelect(value(I, 0), value(I, 1), value(I, 2));
  default:
    return nullptr;
  }
}

const char *spellRounding(uint32_t Mode) {
  static constexpr const char *Suffixes[] = {"_rte", "_rtz", "_rtp", "_rtn"};
  require(Mode < std::size(Suffixes), "the rounding mode is unknown");
  return Suffixes[Mode];
}

Value *Translator::convertNumbers(const Instruction &I, bool FromSigned,
                                  bool ToSigned) {
  Value *X = value(I, 0);
  Type *From = X->getType(), *To = type(I.Type);
  std::string Name = "convert_" + spellNumbers(To, ToSigned);
  Argument Given = FromSigned ? asSigned(X) : asUnsigned(X);
  requireSameLength(From, To);
  bool Saturates = To->isIntOrIntVectorTy() &&
                   (I.Code == OpSatConvertSToU || I.Code == OpSatConvertUToS ||
                    has(I.Result, Decoration::SaturatedConversion));
  std::optional<uint32_t> Rounding =
      findLiteral(I.Result, Decoration::FPRoundingMode);
  if (!Saturates && !Rounding)
    return B.CreateCast(CastInst::getCastOpcode(X, FromSigned, To, ToSigned), X,
                        To);

  std::string Suffix = Rounding ? spellRounding(*Rounding) : "";
  if (!To->getScalarType()->isHalfTy())
    return callBuiltin(Name + (Saturates ? "_sat" : "") + Suffix, To, Given);
  // Without cl_khr_fp16, only a store rounds to a half.
  Value *Slot = addVariable(To, Layout.getABITypeAlign(To));
  callBuiltin("vstore_" + spellNumbers(To, true) + Suffix, B.getVoidTy(),
              {Given, asSize(B.getInt32(0)), asPointer(Slot, B.getHalfTy())});
  return B.CreateLoad(To, Slot);
}

Value *Translator::castBits(Value *V, Type *To) {
  Type *From = V->getType();
  if (From == To)
    return V;
  require(From->isSingleValueType() && To->isSingleValueType() &&
          Layout.getTypeSizeInBits(From) == Layout.getTypeSizeInBits(To));
  if (From->isPointerTy() && To->isPointerTy())
    return B.CreateAddrSpaceCast(V, To);
  if (From->isPointerTy())
    V = B.CreatePtrToInt(V, Layout.getIntPtrType(From));
  if (!To->isPointerTy())
    return B.CreateBitCast(V, To);
  return B.CreateIntToPtr(B.CreateBitCast(V, Layout.getIntPtrType(To)), To);
}

Value *Translator::translateConversion(const Instruction &I) {
  switch (I.Code) {
  case OpConvertFToU:
  case OpConvertUToF:
  case OpUConvert:
    return convertNumbers(I, /*FromSigned=*/false, /*ToSigned=*/false);
  case OpConvertFToS:
  case OpConvertSToF:
  case OpSConvert:
  case OpFConvert:
    return convertNumbers(I, /*FromSigned=*/true, /*ToSigned=*/true);
  case OpSatConvertSToU:
    return convertNumbers(I, /*FromSigned=*/true, /*ToSigned=*/false);
  case OpSatConvertUToS:
    return convertNumbers(I, /*FromSigned=*/false, /*ToSigned=*/true);
  case OpConvertPtrToU:
    require(type(I.Type)->isIntegerTy());
    return B.CreatePtrToInt(pointer(I, 0), type(I.Type));
  case OpConvertUToPtr:
    require(type(I.Type)->isPointerTy());
    return B.CreateIntToPtr(scalarInteger(I, 0), type(I.Type));
  case OpPtrCastToGeneric:
  case OpGenericCastToPtr:
  case OpBitcast:
    inheritAccess(I.Result, operand(I, 0));
    return castBits(value(I, 0), sizedType(I.Type));
  default:
    return nullptr;
  }
}

} // namespace r600::spirv
