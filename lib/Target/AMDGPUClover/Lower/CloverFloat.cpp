//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Lowers the floating-point operations that the backend lacks, or gets only
/// roughly right.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "AMDGPUClover/Utils/CloverDiagnostics.h"
#include "CloverFloatDivision.h"
#include "CloverLower.h"
#include "llvm/IR/InstVisitor.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsR600.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

/// Each visitor returns the instruction's replacement, or null to keep it.
class FloatLowering : public InstVisitor<FloatLowering, Value *> {
public:
  FloatLowering(Instruction &I, bool HasDoubles)
      : B(&I), HasDoubles(HasDoubles) {}

  Value *visitInstruction(Instruction &) { return nullptr; }
  Value *visitFNeg(UnaryOperator &I) {
    return I.getType()->isDoubleTy() ? negate(I.getOperand(0)) : nullptr;
  }
  Value *visitBinaryOperator(BinaryOperator &I);
  Value *visitFCmpInst(FCmpInst &I);
  Value *visitCastInst(CastInst &I);
  Value *visitIntrinsicInst(IntrinsicInst &I);

  bool LacksDoubles = false;

private:
  Value *apply(Opcode Kind, ArrayRef<Value *> Operands, Type *Result);
  Value *call(const Twine &Name, ArrayRef<Value *> Arguments, Type *Result);
  Value *callStandard(StringRef Name, ArrayRef<Value *> Arguments);
  Value *withSign(Value *Double, Instruction::BinaryOps Change, Value *Mask);
  Value *negate(Value *Double) {
    return withSign(Double, Instruction::Xor, B.getInt32(1U << 31));
  }
  /// LLVM would drop a plain product with one.
  Value *flush(Value *Float) {
    return apply(Opcode::Mul, {Float, ConstantFP::get(B.getFloatTy(), 1)},
                 B.getFloatTy());
  }
  Value *compare(FCmpInst::Predicate Predicate, Value *X, Value *Y);
  Value *convertInteger(CastInst &I);
  Value *testMagnitude(Value *Magnitude, FPClassTest Classes);
  Value *testClass(Value *Double, FPClassTest Classes);

  Builder B;
  bool HasDoubles;
};

} // namespace

Value *FloatLowering::apply(Opcode Kind, ArrayRef<Value *> Operands,
                            Type *Result) {
  LacksDoubles |= !HasDoubles && Kind != Opcode::Sqrt && Kind != Opcode::Mul;
  Bits Sources;
  // The float goes where a double's high half would.
  if (Kind == Opcode::ToDouble)
    Sources.push_back(B.getInt32(0));
  for (Value *Operand : Operands)
    append_range(Sources, B.toDwords(Operand));
  return B.fromBits(
      B.createOperation({Kind}, Sources, Result->isDoubleTy() ? 2 : 1), Result);
}

Value *FloatLowering::call(const Twine &Name, ArrayRef<Value *> Arguments,
                           Type *Result) {
  auto Types = to_vector(map_range(Arguments, std::mem_fn(&Value::getType)));
  LacksDoubles |= !HasDoubles && (Result->isDoubleTy() ||
                                  is_contained(Types, B.getDoubleTy()));
  return B.CreateCall(
      B.GetInsertBlock()->getModule()->getOrInsertFunction(
          Name.str(), FunctionType::get(Result, Types, /*isVarArg=*/false)),
      Arguments);
}

/// Calls an overloaded function of OpenCL C.
Value *FloatLowering::callStandard(StringRef Name,
                                   ArrayRef<Value *> Arguments) {
  std::string Parameters;
  for (Value *Argument : Arguments)
    Parameters += Argument->getType()->isDoubleTy()  ? 'd'
                  : Argument->getType()->isFloatTy() ? 'f'
                                                     : 'i';
  return call("_Z" + Twine(Name.size()) + Name + Parameters, Arguments,
              Arguments[0]->getType());
}

Value *FloatLowering::withSign(Value *Double, Instruction::BinaryOps Change,
                               Value *Mask) {
  Bits Halves = B.toDwords(Double);
  Halves[1] = B.CreateBinOp(Change, Halves[1], Mask);
  return B.fromBits(Halves, Double->getType());
}

Value *FloatLowering::visitBinaryOperator(BinaryOperator &I) {
  Value *X = I.getOperand(0);
  Value *Y = I.getOperand(1);
  Type *Ty = I.getType();
  if (I.getOpcode() == Instruction::FRem && !Ty->isHalfTy())
    return callStandard("fmod", {X, Y});
  if (I.getOpcode() == Instruction::FDiv && Ty->isFloatTy())
    return expandFloatDivision(I);
  if (!Ty->isDoubleTy())
    return nullptr;
  if (I.getOpcode() == Instruction::FDiv)
    return call("__clover_divide_f64", {X, Y}, Ty);
  return apply(I.getOpcode() == Instruction::FMul ? Opcode::Mul64
                                                  : Opcode::Add64,
               {X, I.getOpcode() == Instruction::FSub ? negate(Y) : Y}, Ty);
}

Value *FloatLowering::compare(FCmpInst::Predicate Predicate, Value *X,
                              Value *Y) {
  auto Test = [&](Opcode Kind) {
    return B.CreateIsNotNull(apply(Kind, {X, Y}, B.getInt32Ty()));
  };
  switch (Predicate) {
  case FCmpInst::FCMP_FALSE:
    return B.getFalse();
  case FCmpInst::FCMP_OEQ:
    return Test(Opcode::Equal64);
  case FCmpInst::FCMP_UNE:
    return Test(Opcode::NotEqual64);
  case FCmpInst::FCMP_OGT:
    return Test(Opcode::Greater64);
  case FCmpInst::FCMP_OGE:
    return Test(Opcode::GreaterEqual64);
  case FCmpInst::FCMP_OLT:
  case FCmpInst::FCMP_OLE:
    return compare(FCmpInst::getSwappedPredicate(Predicate), Y, X);
  case FCmpInst::FCMP_ONE:
  case FCmpInst::FCMP_ORD: {
    Value *Above = compare(Predicate == FCmpInst::FCMP_ONE ? FCmpInst::FCMP_OGT
                                                           : FCmpInst::FCMP_OGE,
                           X, Y);
    return B.CreateOr(Above, compare(FCmpInst::FCMP_OLT, X, Y));
  }
  default:
    return B.CreateNot(compare(FCmpInst::getInversePredicate(Predicate), X, Y));
  }
}

Value *FloatLowering::visitFCmpInst(FCmpInst &I) {
  return I.getOperand(0)->getType()->isDoubleTy()
             ? compare(I.getPredicate(), I.getOperand(0), I.getOperand(1))
             : nullptr;
}

Value *FloatLowering::convertInteger(CastInst &I) {
  bool ToDouble = isa<SIToFPInst, UIToFPInst>(I);
  if (!(ToDouble ? I.getDestTy() : I.getSrcTy())->isDoubleTy())
    return nullptr;
  bool IsSigned = isa<SIToFPInst, FPToSIInst>(I);
  Type *Integer = ToDouble ? I.getSrcTy() : I.getDestTy();
  unsigned Width = Integer->getIntegerBitWidth() > 32 ? 64 : 32;
  std::string Name = (IsSigned ? "i" : "u") + std::to_string(Width);
  Value *X = I.getOperand(0);
  if (ToDouble)
    return call("__clover_" + Name + "_to_f64",
                B.CreateIntCast(X, B.getIntNTy(Width), IsSigned),
                I.getDestTy());
  return B.CreateTrunc(call("__clover_f64_to_" + Name, X, B.getIntNTy(Width)),
                       Integer);
}

Value *FloatLowering::visitCastInst(CastInst &I) {
  Value *X = I.getOperand(0);
  if (isa<SIToFPInst, UIToFPInst, FPToSIInst, FPToUIInst>(I))
    return convertInteger(I);
  if (isa<FPExtInst>(I) && I.getDestTy()->isDoubleTy())
    return apply(Opcode::ToDouble, B.CreateFPExt(X, B.getFloatTy()),
                 I.getDestTy());
  if (!isa<FPTruncInst>(I) || !I.getSrcTy()->isDoubleTy())
    return nullptr;
  if (I.getDestTy()->isFloatTy())
    return apply(Opcode::FromDouble, X, I.getDestTy());
  return B.CreateFPTrunc(call("__clover_f64_to_odd_f32", X, B.getFloatTy()),
                         I.getDestTy());
}

/// Heeds only the classes without a minus sign.
Value *FloatLowering::testMagnitude(Value *Magnitude, FPClassTest Classes) {
  static constexpr std::pair<FPClassTest, uint32_t> Starts[] = {
      {fcPosZero, 0},         {fcPosSubnormal, 1},  {fcPosNormal, 0x00100000},
      {fcPosInf, 0x7FF00000}, {fcSNan, 0x7FF00001}, {fcQNan, 0x7FF80000}};
  Value *Result = B.getFalse();
  bool WasWanted = false;
  for (auto [Class, Start] : Starts) {
    bool IsWanted = (Classes & Class) != fcNone;
    if (IsWanted != WasWanted)
      Result =
          B.CreateXor(Result, B.CreateICmpUGE(Magnitude, B.getInt32(Start)));
    WasWanted = IsWanted;
  }
  return Result;
}

Value *FloatLowering::testClass(Value *Double, FPClassTest Classes) {
  // Of the low half, it only matters whether it is zero.
  Bits Halves = B.toDwords(Double);
  Value *High = B.CreateOr(
      Halves[1], B.CreateZExt(B.CreateIsNotNull(Halves[0]), B.getInt32Ty()));
  Value *Magnitude = B.CreateAnd(High, INT32_MAX);
  Value *IfPositive = testMagnitude(Magnitude, Classes);
  if (fneg(Classes) == Classes)
    return IfPositive;
  Value *IfNegative = testMagnitude(Magnitude, fneg(Classes));
  return B.CreateSelect(B.CreateIsNeg(High), IfNegative, IfPositive);
}

static bool roundsToInteger(const Instruction &I) {
  const auto *Call = dyn_cast<IntrinsicInst>(&I);
  return Call && is_contained({Intrinsic::lround, Intrinsic::llround,
                               Intrinsic::lrint, Intrinsic::llrint},
                              Call->getIntrinsicID());
}

/// Whether \p V takes denormals for zero, and gives none.
static bool flushes(const Value *V) {
  const auto *Call = dyn_cast<IntrinsicInst>(V);
  return isa<BinaryOperator, FCmpInst, FPToSIInst, FPToUIInst, SIToFPInst,
             UIToFPInst>(V) ||
         (Call &&
          is_contained({Intrinsic::fma, Intrinsic::fmuladd, Intrinsic::sqrt},
                       Call->getIntrinsicID()));
}

/// MAX and MIN compare denormals as zeros but give back the operand itself,
/// which may be the wrong one of two.
static bool mayShowWrongDenormal(const IntrinsicInst &Choice) {
  bool MayBeDenormal = false;
  for (const Value *Operand : Choice.args()) {
    const auto *Constant = dyn_cast<ConstantFP>(Operand);
    if (Constant && !Constant->isZero() && !Constant->getValue().isDenormal())
      return false;
    MayBeDenormal |= Constant ? !Constant->isZero() : !flushes(Operand);
  }
  return MayBeDenormal && !all_of(Choice.users(), flushes);
}

Value *FloatLowering::visitIntrinsicInst(IntrinsicInst &I) {
  Type *Ty = I.getType();
  if (I.getIntrinsicID() == Intrinsic::is_fpclass &&
      I.getOperand(0)->getType()->isDoubleTy())
    return testClass(
        I.getOperand(0),
        FPClassTest(cast<ConstantInt>(I.getOperand(1))->getZExtValue()));
  if (roundsToInteger(I)) {
    bool IsAway = is_contained({Intrinsic::lround, Intrinsic::llround},
                               I.getIntrinsicID());
    return B.CreateFPToSI(
        callStandard(IsAway ? "round" : "rint", I.getOperand(0)), Ty);
  }
  // LLVM expands frem with it, before our passes run.
  if (I.getIntrinsicID() == Intrinsic::frexp &&
      I.getOperand(0)->getType()->isDoubleTy()) {
    Value *X = I.getOperand(0);
    Value *Exponent = call("__clover_frexp_f64", X, B.getInt32Ty());
    Value *Fraction = callStandard("ldexp", {X, B.CreateNeg(Exponent)});
    return B.CreateInsertValue(
        B.CreateInsertValue(PoisonValue::get(Ty), Fraction, 0),
        B.CreateSExtOrTrunc(Exponent, Ty->getStructElementType(1)), 1);
  }
  if (!Ty->isFloatTy() && !Ty->isDoubleTy())
    return nullptr;
  bool IsDouble = Ty->isDoubleTy();
  SmallVector<Value *, 3> Arguments(I.args());
  StringRef Name = Intrinsic::getBaseName(I.getIntrinsicID())
                       .drop_front(StringRef("llvm.").size());
  switch (I.getIntrinsicID()) {
  case Intrinsic::canonicalize:
    return IsDouble ? B.CreateFMul(Arguments[0], ConstantFP::get(Ty, 1))
                    : flush(Arguments[0]);
  case Intrinsic::fmuladd:
    return IsDouble ? apply(Opcode::Fma64, Arguments, Ty) : nullptr;
  case Intrinsic::fma:
    return IsDouble     ? apply(Opcode::Fma64, Arguments, Ty)
           : HasDoubles ? nullptr
                        : callStandard(Name, Arguments);
  case Intrinsic::sqrt:
    return IsDouble ? call("__clover_sqrt_f64", Arguments, Ty)
                    : apply(Opcode::Sqrt, Arguments, Ty);
  case Intrinsic::r600_recipsqrt_clamped:
  case Intrinsic::r600_recipsqrt_ieee:
    return IsDouble ? call("__clover_divide_f64",
                           {ConstantFP::get(Ty, 1),
                            call("__clover_sqrt_f64", Arguments, Ty)},
                           Ty)
                    : nullptr;
  case Intrinsic::fabs:
    return IsDouble
               ? withSign(Arguments[0], Instruction::And, B.getInt32(INT32_MAX))
               : nullptr;
  case Intrinsic::copysign:
    if (!IsDouble)
      return nullptr;
    return withSign(
        withSign(Arguments[0], Instruction::And, B.getInt32(INT32_MAX)),
        Instruction::Or, B.CreateAnd(B.toDwords(Arguments[1])[1], 1U << 31));
  // They differ only for a signalling NaN, which the card does not tell apart.
  case Intrinsic::maximumnum:
  case Intrinsic::minimumnum: {
    bool IsMax = I.getIntrinsicID() == Intrinsic::maximumnum;
    if (IsDouble)
      return call(IsMax ? "__clover_maxnum_f64" : "__clover_minnum_f64",
                  Arguments, Ty);
    Value *Chosen =
        B.CreateBinaryIntrinsic(IsMax ? Intrinsic::maxnum : Intrinsic::minnum,
                                Arguments[0], Arguments[1], &I);
    return mayShowWrongDenormal(I) ? flush(Chosen) : Chosen;
  }
  case Intrinsic::nearbyint:
  case Intrinsic::roundeven:
    Name = "rint";
    [[fallthrough]];
  case Intrinsic::ceil:
  case Intrinsic::floor:
  case Intrinsic::maxnum:
  case Intrinsic::minnum:
  case Intrinsic::rint:
  case Intrinsic::round:
  case Intrinsic::trunc:
    return IsDouble ? call("__clover_" + Name + "_f64", Arguments, Ty)
                    : nullptr;
  case Intrinsic::cos:
  case Intrinsic::exp2:
  case Intrinsic::log2:
  case Intrinsic::sin:
    return IsDouble ? callStandard(Name, Arguments) : nullptr;
  case Intrinsic::powi:
    Name = "pown";
    [[fallthrough]];
  case Intrinsic::acos:
  case Intrinsic::asin:
  case Intrinsic::atan:
  case Intrinsic::atan2:
  case Intrinsic::cosh:
  case Intrinsic::exp:
  case Intrinsic::exp10:
  case Intrinsic::ldexp:
  case Intrinsic::log:
  case Intrinsic::log10:
  case Intrinsic::pow:
  case Intrinsic::sinh:
  case Intrinsic::tan:
  case Intrinsic::tanh:
    return callStandard(Name, Arguments);
  default:
    return nullptr;
  }
}

PreservedAnalyses LowerFloatPass::run(Function &F, FunctionAnalysisManager &) {
  bool Changed = false;
  for (Instruction *I : collect<Instruction>(F, [](Instruction &I) {
         return !I.getType()->isVectorTy() &&
                (I.getType()->isFloatingPointTy() ||
                 isa<FCmpInst, CastInst, IntrinsicInst>(I));
       })) {
    FloatLowering Lowering(*I, Target.has(Chip::Fp64));
    Value *Replacement = Lowering.visit(*I);
    if (Lowering.LacksDoubles) {
      reportError(F,
                  "this chip has no double precision; cypress, hemlock, cayman "
                  "and aruba do",
                  I->getDebugLoc());
      return preserveCFG();
    }
    if (Replacement)
      replaceAndErase(*I, Replacement);
    Changed |= Replacement != nullptr;
  }
  return preserveCFG(Changed);
}
