//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Rewrites a SPIR module as if it had been compiled for r600.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/Utils/CloverBuilder.h"
#include "AMDGPUClover/Utils/CloverBuiltinArchive.h"
#include "AMDGPUClover/Utils/CloverKernelRecords.h"
#include "AMDGPUClover/Utils/CloverProgram.h"
#include "CloverLink.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/Regex.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace llvm::clover;

static unsigned mapAddressSpace(unsigned Space) {
  using namespace AMDGPUAS;
  constexpr unsigned Spaces[] = {PRIVATE_ADDRESS, GLOBAL_ADDRESS,
                                 CONSTANT_ADDRESS, LOCAL_ADDRESS};
  return Space < std::size(Spaces) ? Spaces[Space] : FLAT_ADDRESS;
}

namespace {

class TypeMapper final : public ValueMapTypeRemapper {
public:
  explicit TypeMapper(bool Is64Bit) : Is64Bit(Is64Bit) {}
  Type *remapType(Type *Ty) override;

private:
  Type *rebuild(Type *Ty);

  bool Is64Bit;
  DenseMap<Type *, Type *> Known;
};

class Importer {
public:
  Importer(Module &Old, Module &New)
      : Old(Old), New(New),
        Is64Bit(Triple(Old.getTargetTriple()).isArch64Bit()), Types(Is64Bit) {}
  Error run(StringRef BuiltinsArchive);

private:
  void cloneModule();
  Error adaptBuiltin(Function &F, const BuiltinArchive &Library);

  Module &Old;
  Module &New;
  bool Is64Bit;
  TypeMapper Types;
};

} // namespace

Type *TypeMapper::remapType(Type *Ty) {
  if (!holdsPointer(Ty))
    return Ty;
  Type *Mapped = Known.lookup(Ty);
  if (!Mapped)
    Mapped = rebuild(Ty);
  return Known[Ty] = Mapped;
}

Type *TypeMapper::rebuild(Type *Ty) {
  LLVMContext &Context = Ty->getContext();
  if (Ty->isPointerTy())
    return PointerType::get(Context,
                            mapAddressSpace(Ty->getPointerAddressSpace()));
  // An image, a sampler or an event.
  if (Ty->isTargetExtTy())
    return PointerType::get(Context, Ty->getTargetExtName() == "spirv.Event"
                                         ? AMDGPUAS::PRIVATE_ADDRESS
                                         : AMDGPUAS::CONSTANT_ADDRESS);

  SmallVector<Type *> Parts;
  for (Type *Part : Ty->subtypes())
    Parts.push_back(Is64Bit && Ty->isAggregateType() && Part->isPointerTy()
                        ? Type::getInt64Ty(Context)
                        : remapType(Part));
  if (auto *Signature = dyn_cast<FunctionType>(Ty))
    return FunctionType::get(Parts[0], ArrayRef(Parts).drop_front(),
                             Signature->isVarArg());
  if (auto *Struct = dyn_cast<StructType>(Ty))
    return StructType::get(Context, Parts, Struct->isPacked());
  if (auto *Vector = dyn_cast<VectorType>(Ty))
    return VectorType::get(Parts[0], Vector);
  return ArrayType::get(Parts[0], Ty->getArrayNumElements());
}

static void useR600Conventions(Function &F, TypeMapper &Types) {
  F.setCallingConv(isKernel(F) ? CallingConv::AMDGPU_KERNEL : CallingConv::C);
  F.removeFnAttr("target-cpu");
  F.removeFnAttr("target-features");
  F.addFnAttr("denormal-fp-math-f32", "preserve-sign,preserve-sign");
  for (const Argument &Arg : F.args())
    for (Attribute::AttrKind Kind : {Attribute::ByVal, Attribute::StructRet})
      if (Arg.hasAttribute(Kind))
        F.setAttributes(F.getAttributes().replaceAttributeTypeAtIndex(
            F.getContext(), Arg.getArgNo() + AttributeList::FirstArgIndex, Kind,
            Types.remapType(Arg.getAttribute(Kind).getValueAsType())));

  for (CallBase *Call : collect<CallBase>(F)) {
    Call->setCallingConv(CallingConv::C);
    if (getCalleeName(*Call) != "printf")
      continue;
    // The record has each argument's size, so a float needs no doubles.
    for (Use &Argument : Call->args())
      if (auto *Promoted = dyn_cast<FPExtInst>(Argument);
          Promoted && Promoted->getSrcTy()->isFloatTy())
        Argument = Promoted->getOperand(0);
  }
}

void Importer::cloneModule() {
  ValueToValueMapTy Values;
  for (GlobalVariable &GV : Old.globals()) {
    auto *Copy = new GlobalVariable(
        New, Types.remapType(GV.getValueType()), GV.isConstant(),
        GV.getLinkage(), nullptr, GV.getName(), nullptr,
        GlobalValue::NotThreadLocal, mapAddressSpace(GV.getAddressSpace()));
    Copy->copyAttributesFrom(&GV);
    Values[&GV] = Copy;
  }
  for (Function &F : Old) {
    Function *Copy = Function::Create(
        cast<FunctionType>(Types.remapType(F.getFunctionType())),
        F.getLinkage(), F.getName(), New);
    Copy->copyAttributesFrom(&F);
    Values[&F] = Copy;
    for (auto [From, To] : zip(F.args(), Copy->args()))
      Values[&From] = &To;
  }

  auto Map = [&](Constant *C) { return MapValue(C, Values, RF_None, &Types); };
  for (GlobalVariable &GV : Old.globals()) {
    if (!GV.hasInitializer())
      continue;
    auto *Copy = cast<GlobalVariable>(Values[&GV]);
    Constant *Value = GV.getInitializer();
    if (!Is64Bit || !holdsPointer(Value->getType())) {
      Copy->setInitializer(Map(Value));
      continue;
    }
    Copy->setAlignment(Old.getDataLayout().getPreferredAlign(&GV));
    Constant *Wide =
        keepLayout(Value, Old.getDataLayout(), New.getDataLayout(), Map);
    Copy->replaceInitializer(
        isa<UndefValue>(Value) ? PoisonValue::get(Wide->getType()) : Wide);
  }
  for (Function &F : Old) {
    SmallVector<ReturnInst *> Returns;
    auto *Copy = cast<Function>(Values[&F]);
    if (!F.isDeclaration())
      CloneFunctionInto(Copy, &F, Values, CloneFunctionChangeType::ClonedModule,
                        Returns, "", nullptr, &Types);
    useR600Conventions(*Copy, Types);
  }
  for (Function &F : make_early_inc_range(New))
    if (std::optional<Function *> Remangled =
            Intrinsic::remangleIntrinsicFunction(&F)) {
      F.replaceAllUsesWith(*Remangled);
      F.eraseFromParent();
    }
}

static Value *convert(IRBuilderBase &B, Value *V, Type *Ty) {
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

static std::string replaceAll(StringRef Text, StringRef From, StringRef To) {
  return join(split(Text, From), To);
}

/// After an _Atomic type, Clang numbers its abbreviations as the demangler does
/// not.
static std::string getSignature(StringRef Symbol) {
  static const Regex Abbreviated("12memory_orderS[0-9]*_");
  return demangle(Abbreviated.sub("12memory_order12memory_order", Symbol));
}

/// A mangled name holds address spaces and size_t, and abbreviates around them,
/// so the names are compared in demangled form.
Error Importer::adaptBuiltin(Function &F, const BuiltinArchive &Library) {
  std::string Symbol = F.getName().str();
  std::string Signature = getSignature(Symbol);
  StringRef Name = StringRef(Signature).split('(').first;
  std::string Prefix = ("_Z" + Twine(Name.size()) + Name).str();
  if (Is64Bit && any_of(std::array{"vload", "vstore", "async_", "prefetch"},
                        [&](StringRef P) { return Name.starts_with(P); }))
    for (StringRef Next : {",", ")"})
      for (StringRef Previous : {"(", " "})
        // A value to store is never size_t, though it may look like one.
        if (Previous != "(" || !Name.starts_with("vstore"))
          Signature =
              replaceAll(Signature, (Previous + "unsigned long" + Next).str(),
                         (Previous + "unsigned int" + Next).str());
  bool HasOneOverload = StringRef(Prefix).ends_with("wait_group_events");

  F.setName(Symbol + ".spir");
  bool IsBuiltin = false;
  Expected<Function *> Ours = Library.declare(New, [&](StringRef Candidate) {
    if (!Candidate.starts_with(Prefix))
      return false;
    IsBuiltin = true;
    return HasOneOverload ||
           replaceAll(replaceAll(getSignature(Candidate), " AS5", ""), " AS4",
                      " AS2") == Signature;
  });
  if (!Ours)
    return Ours.takeError();
  if (!*Ours) {
    // SPIR's number for the generic address space is ours for the constant one.
    if (IsBuiltin && StringRef(Signature).contains(" AS4"))
      return createStringError("the built-in '" + Name +
                               "' cannot take a generic pointer; compile the "
                               "module with -cl-std=CL1.2");
    F.setName(Symbol);
    return Error::success();
  }

  F.setLinkage(GlobalValue::InternalLinkage);
  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", &F));
  SmallVector<Value *> Arguments;
  for (auto [From, To] : zip(F.args(), (*Ours)->args()))
    Arguments.push_back(convert(B, &From, To.getType()));
  Value *Result = nullptr;
  if (F.arg_size() == (*Ours)->arg_size() && !is_contained(Arguments, nullptr))
    Result = convert(B, B.CreateCall(*Ours, Arguments), F.getReturnType());
  if (!Result)
    return createStringError("'" + Signature +
                             "' does not have the type of the built-in");
  B.CreateRet(Result->getType()->isVoidTy() ? nullptr : Result);
  return Error::success();
}

/// SPIR passes a struct by its address, and before Clang 17 an image is a
/// global pointer. The kernel becomes a function that a new kernel calls.
static void wrapKernel(Function &F) {
  SmallVector<Type *> Parameters;
  for (const Argument &Arg : F.args())
    Parameters.push_back(
        Arg.hasByValAttr()
            ? withoutPadding(Arg.getParamByValType(), F.getDataLayout())
        : isImage(Arg)
            ? PointerType::get(F.getContext(), AMDGPUAS::CONSTANT_ADDRESS)
            : Arg.getType());
  Function *Kernel = Function::Create(
      FunctionType::get(F.getReturnType(), Parameters, /*isVarArg=*/false),
      F.getLinkage());
  F.getParent()->getFunctionList().insert(F.getIterator(), Kernel);
  Kernel->takeName(&F);
  Kernel->setCallingConv(F.getCallingConv());
  Kernel->addFnAttrs(
      AttrBuilder(F.getContext(), F.getAttributes().getFnAttrs()));
  Kernel->copyMetadata(&F, 0);
  F.setCallingConv(CallingConv::C);
  F.setLinkage(GlobalValue::InternalLinkage);

  IRBuilder<> B(BasicBlock::Create(F.getContext(), "", Kernel));
  SmallVector<Value *> Arguments;
  for (auto [Inner, Outer] : zip(F.args(), Kernel->args())) {
    if (Inner.hasByValAttr()) {
      Arguments.push_back(copyToStack(B, Outer, Inner.getParamAlign()));
      continue;
    }
    if (Inner.getType()->isPointerTy())
      Kernel->addParamAttrs(
          Outer.getArgNo(),
          AttrBuilder(F.getContext(),
                      F.getAttributes().getParamAttrs(Inner.getArgNo())));
    Arguments.push_back(convert(B, &Outer, Inner.getType()));
  }
  B.CreateCall(&F, Arguments);
  B.CreateRetVoid();
}

Error Importer::run(StringRef BuiltinsArchive) {
  StripDebugInfo(Old);
  for (GlobalAlias &Alias : Old.aliases())
    Alias.replaceAllUsesWith(Alias.getAliasee());
  for (GlobalVariable &GV : make_early_inc_range(Old.globals()))
    if (GV.getName().starts_with("llvm."))
      GV.eraseFromParent();
  foldNullCasts(Old);
  makeInitializersConstant(Old);
  if (Error E = Is64Bit ? fixPointerLayout(Old) : Error::success())
    return E;
  cloneModule();

  Expected<BuiltinArchive> Library = BuiltinArchive::open(BuiltinsArchive);
  if (!Library)
    return Library.takeError();
  for (Function *F : to_vector(make_pointer_range(New))) {
    if (isKernel(*F))
      wrapKernel(*F);
    else if (F->isDeclaration() && F->getName().starts_with("_Z") &&
             !F->use_empty())
      if (Error E = adaptBuiltin(*F, *Library))
        return E;
  }
  return Error::success();
}

Expected<std::unique_ptr<Module>>
clover::importSPIR(Module &SPIR, const Module &Target,
                   StringRef BuiltinsArchive) {
  auto Imported = std::make_unique<Module>("", SPIR.getContext());
  Imported->setTargetTriple(Target.getTargetTriple());
  Imported->setDataLayout(Target.getDataLayout());
  if (Error E = Importer(SPIR, *Imported).run(BuiltinsArchive))
    return std::move(E);
  return std::move(Imported);
}
