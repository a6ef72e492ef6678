// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Replaces the calls of those built-ins that the back end gets wrong.

#include "Convert.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace r600::tools {

namespace {
class BuiltinCall {
public:
  BuiltinCall(CallInst &Call, StringRef Signature)
      : Call(Call), B(&Call), Name(Signature.split('(').first),
        IsUnsigned(Signature.split('(').second.starts_with("unsigned")) {}

  /// Returns what takes the place of the call, or null to keep it.
  Value *lower();

private:
  Value *argument(unsigned N) const { return Call.getArgOperand(N); }
  Value *call(const Twine &Symbol, ArrayRef<Value *> Arguments);
  Value *guardDimension(unsigned Quirks);
  Value *addTo(unsigned Offset) {
    return B.CreateAdd(call(Call.getCalledFunction()->getName(), argument(0)),
                       B.getInt32(Offset));
  }
  Value *convert();
  Value *convertToDouble();
  Value *testSigns();
  Value *splatExponent();
  Value *loadAlignedHalves();
  Value *synchronize();
  Value *updateAtomically();

  CallInst &Call;
  IRBuilder<> B;
  StringRef Name;
  /// Of the first parameter, or of what that points to.
  bool IsUnsigned;
};
} // namespace

Value *BuiltinCall::call(const Twine &Symbol, ArrayRef<Value *> Arguments) {
  auto Types = to_vector(map_range(Arguments, std::mem_fn(&Value::getType)));
  FunctionCallee Callee = Call.getModule()->getOrInsertFunction(
      Symbol.str(), FunctionType::get(Call.getType(), Types, false));
  cast<Function>(Callee.getCallee())->setCallingConv(CallingConv::SPIR_FUNC);
  CallInst *Result = B.CreateCall(Callee, Arguments);
  Result->setCallingConv(CallingConv::SPIR_FUNC);
  return Result;
}

/// SPIR-V indexes a vector of three, where OpenCL C has a value for any other
/// dimension.
Value *BuiltinCall::guardDimension(unsigned Quirks) {
  Value *Exists = B.CreateICmpULT(argument(0), B.getInt32(3));
  if (Exists == B.getTrue())
    return nullptr;
  return B.CreateSelect(
      Exists,
      call(Call.getCalledFunction()->getName(),
           B.CreateSelect(Exists, argument(0), B.getInt32(0))),
      ConstantInt::get(Call.getType(), Quirks));
}

/// The back end would import these as functions.
Value *BuiltinCall::convertToDouble() {
  Value *X = argument(0);
  Instruction *Result = B.Insert(CastInst::Create(
      CastInst::getCastOpcode(X, !IsUnsigned, Call.getType(), true), X,
      Call.getType()));
  // In the order of SPIR-V's modes. Only a long can need rounding.
  constexpr StringLiteral Modes[] = {"_rte", "_rtz", "_rtp", "_rtn"};
  const auto *Mode = find(Modes, Name.take_back(4));
  if (Mode == std::end(Modes) || !X->getType()->isIntOrIntVectorTy(64))
    return Result;
  constexpr unsigned FPRoundingMode = 39;
  LLVMContext &Context = B.getContext();
  MDNode *Decoration =
      MDNode::get(Context, {ConstantAsMetadata::get(B.getInt32(FPRoundingMode)),
                            ConstantAsMetadata::get(B.getInt32(Mode - Modes))});
  Result->setMetadata("spirv.Decorations", MDNode::get(Context, Decoration));
  return Result;
}

/// Between integers, the back end looks at the wrong type's sign.
Value *BuiltinCall::convert() {
  Value *X = argument(0);
  Type *From = X->getType();
  Type *To = Call.getType();
  if (To->getScalarType()->isDoubleTy() && From != To)
    return convertToDouble();
  if (!From->isIntOrIntVectorTy() || !To->isIntOrIntVectorTy())
    return From == To ? X : nullptr;

  auto Limit = [&](CmpInst::Predicate IsBeyond, const APInt &Bound) {
    Value *Splat = ConstantInt::get(From, Bound);
    X = B.CreateSelect(B.CreateICmp(IsBeyond, X, Splat), Splat, X);
  };
  unsigned Width = From->getScalarSizeInBits();
  bool ToUnsigned = Name.starts_with("convert_u");
  unsigned Magnitude = To->getScalarSizeInBits() - !ToUnsigned;
  if (Name.contains("_sat")) {
    if (!IsUnsigned && (ToUnsigned || Magnitude < Width - 1))
      Limit(CmpInst::ICMP_SLT, ToUnsigned
                                   ? APInt::getZero(Width)
                                   : APInt::getBitsSetFrom(Width, Magnitude));
    if (Magnitude < Width - !IsUnsigned)
      Limit(IsUnsigned ? CmpInst::ICMP_UGT : CmpInst::ICMP_SGT,
            APInt::getLowBitsSet(Width, Magnitude));
  }
  return B.CreateIntCast(X, To, !IsUnsigned);
}

Value *BuiltinCall::testSigns() {
  Value *X = argument(0);
  if (auto *Vector = dyn_cast<FixedVectorType>(X->getType())) {
    X = B.CreateExtractElement(argument(0), B.getInt32(0));
    for (unsigned N = 1; N != Vector->getNumElements(); ++N)
      X = B.CreateBinOp(Name == "any" ? Instruction::Or : Instruction::And, X,
                        B.CreateExtractElement(argument(0), B.getInt32(N)));
  }
  return B.CreateZExt(B.CreateIsNeg(X), Call.getType());
}

Value *BuiltinCall::splatExponent() {
  auto *Vector = dyn_cast<FixedVectorType>(Call.getType());
  if (!Vector || argument(1)->getType()->isVectorTy())
    return nullptr;
  unsigned Count = Vector->getNumElements();
  // The symbol ends in the letter of the exponent's type.
  return call(Call.getCalledFunction()->getName().drop_back() + "Dv" +
                  Twine(Count) + "_i",
              {argument(0), B.CreateVectorSplat(Count, argument(1))});
}

/// The back end reads these as vload_half3 does, with no gap after each three.
Value *BuiltinCall::loadAlignedHalves() {
  Value *Start = B.CreatePtrAdd(argument(1), B.CreateShl(argument(0), 3));
  return call("_Z11vload_half3" +
                  Call.getCalledFunction()->getName().split(Name).second,
              {Constant::getNullValue(argument(0)->getType()), Start});
}

/// The back end takes any flags for constants, and reads an order that a fence
/// of OpenCL C 1.2 does not have.
Value *BuiltinCall::synchronize() {
  enum { LocalFlag = 1, GlobalFlag = 2 };
  enum { Acquire = 2, Release = 4, Both = 8, Sequential = 0x10 };
  constexpr unsigned FlagsToSemantics = 8;
  unsigned Flags = LocalFlag | GlobalFlag;
  if (auto *Given = dyn_cast<ConstantInt>(argument(0)))
    Flags &= Given->getZExtValue();
  Value *Semantics = B.getInt32(Flags << FlagsToSemantics |
                                StringSwitch<unsigned>(Name)
                                    .Case("read_mem_fence", Acquire)
                                    .Case("write_mem_fence", Release)
                                    .Case("mem_fence", Both)
                                    .Default(Sequential));
  Value *Workgroup = B.getInt32(2);
  if (Name.ends_with("barrier"))
    return call("_Z22__spirv_ControlBarrieriii",
                {Workgroup, Workgroup, Semantics});
  return call("_Z21__spirv_MemoryBarrierii", {Workgroup, Semantics});
}

/// The back end would make them atomic within a work-group only.
Value *BuiltinCall::updateAtomically() {
  StringRef Key = Name.split('_').second;
  SyncScope::ID Device = B.getContext().getOrInsertSyncScopeID("device");
  constexpr auto Relaxed = AtomicOrdering::Monotonic;
  if (Key == "cmpxchg")
    return B.CreateExtractValue(B.CreateAtomicCmpXchg(argument(0), argument(1),
                                                      argument(2), {}, Relaxed,
                                                      Relaxed, Device),
                                0);
  using RMW = AtomicRMWInst;
  auto Operation = StringSwitch<RMW::BinOp>(Key)
                       .Cases({"add", "inc"}, RMW::Add)
                       .Cases({"sub", "dec"}, RMW::Sub)
                       .Case("xchg", RMW::Xchg)
                       .Case("and", RMW::And)
                       .Case("or", RMW::Or)
                       .Case("xor", RMW::Xor)
                       .Case("min", IsUnsigned ? RMW::UMin : RMW::Min)
                       .Case("max", IsUnsigned ? RMW::UMax : RMW::Max)
                       .Default(RMW::BAD_BINOP);
  if (Operation == RMW::BAD_BINOP)
    return nullptr;
  Type *Integer = B.getIntNTy(Call.getType()->getScalarSizeInBits());
  Value *Data = Call.arg_size() == 1 ? ConstantInt::get(Integer, 1)
                                     : B.CreateBitCast(argument(1), Integer);
  return B.CreateBitCast(
      B.CreateAtomicRMW(Operation, argument(0), Data, {}, Relaxed, Device),
      Call.getType());
}

Value *BuiltinCall::lower() {
  if (is_contained({"get_global_id", "get_local_id", "get_group_id",
                    "get_global_offset"},
                   Name))
    return guardDimension(0);
  if (is_contained({"get_global_size", "get_local_size", "get_num_groups",
                    "get_enqueued_local_size"},
                   Name))
    return guardDimension(1);
  if (Name.starts_with("convert_"))
    return convert();
  // SPIR-V counts both from 0.
  if (Name == "get_image_channel_order")
    return addTo(0x10B0);
  if (Name == "get_image_channel_data_type")
    return addTo(0x10D0);
  if (Name == "any" || Name == "all")
    return testSigns();
  if (Name == "vloada_half3")
    return loadAlignedHalves();
  if (Name == "ldexp")
    return splatExponent();
  if (is_contained({"barrier", "work_group_barrier", "mem_fence",
                    "read_mem_fence", "write_mem_fence"},
                   Name) &&
      Call.arg_size() == 1)
    return synchronize();
  if (Name.starts_with("atom_") || Name.starts_with("atomic_"))
    return updateAtomically();
  return nullptr;
}

void lowerBuiltins(Module &M) {
  for (Function *F : to_vector(make_pointer_range(M))) {
    if (!F->isDeclaration())
      continue;
    std::string Signature = demangle(F->getName());
    for (User *U : to_vector(F->users())) {
      auto *Call = dyn_cast<CallInst>(U);
      if (!Call || Signature == F->getName())
        continue;
      if (Value *Replacement = BuiltinCall(*Call, Signature).lower()) {
        Call->replaceAllUsesWith(Replacement);
        Call->eraseFromParent();
      }
    }
    if (F->use_empty())
      F->eraseFromParent();
  }
}

} // namespace r600::tools
