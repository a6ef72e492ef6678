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
#include "AMDGPUClover/Utils/CloverKernelRecords.h"
#include "AMDGPUClover/Utils/CloverProgram.h"
#include "CloverLink.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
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
  for (DICompileUnit *Unit : Old.debug_compile_units())
    New.getOrInsertNamedMetadata("llvm.dbg.cu")
        ->addOperand(MapMetadata(Unit, Values));
  if (!New.debug_compile_units().empty())
    New.addModuleFlag(Module::Warning, "Debug Info Version",
                      DEBUG_METADATA_VERSION);
  for (Function &F : make_early_inc_range(New))
    if (std::optional<Function *> Remangled =
            Intrinsic::remangleIntrinsicFunction(&F)) {
      F.replaceAllUsesWith(*Remangled);
      F.eraseFromParent();
    }
}

/// SPIR passes a struct by its address. Before Clang 17 an image is a
/// global pointer, and in SPIR 1.2 a sampler is an integer. The kernel becomes
/// a function that a new kernel calls.
static void wrapKernel(Function &F) {
  SmallVector<Type *> Parameters;
  for (const Argument &Arg : F.args())
    Parameters.push_back(
        Arg.hasByValAttr()
            ? withoutPadding(Arg.getParamByValType(), F.getDataLayout())
        : isImageOrSampler(Arg)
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
  if (DISubprogram *Lines = F.getSubprogram()) {
    Kernel->setSubprogram(MDNode::replaceWithDistinct(Lines->clone()));
    B.SetCurrentDebugLocation(
        DILocation::get(F.getContext(), 0, 0, Kernel->getSubprogram()));
  }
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
    Arguments.push_back(convertArgument(B, &Outer, Inner.getType()));
  }
  B.CreateCall(&F, Arguments)
      ->setAttributes(F.getAttributes().removeFnAttributes(F.getContext()));
  B.CreateRetVoid();
}

/// What Clang says of every function of OpenCL C. Other producers do not.
static void addLanguageAttributes(Function &F) {
  if (F.isIntrinsic())
    return;
  // Any function may hold a barrier, whose call must not be copied into
  // branches.
  F.setConvergent();
  F.setDoesNotThrow();
  // That was the older way to say so, and would keep a function from being
  // inlined.
  F.removeFnAttr(Attribute::NoDuplicate);
  for (CallBase *Call : collect<CallBase>(F))
    Call->removeFnAttr(Attribute::NoDuplicate);
  F.addFnAttr("denormal-fp-math-f32", "preserve-sign,preserve-sign");
  F.addFnAttr("no-trapping-math", "true");
  if (isKernel(F))
    F.addFnAttr("uniform-work-group-size", "true");
}

/// SPIR 1.2 lists the kernels, each with nodes that start with their kinds.
static void attachKernelMetadata(Module &SPIR) {
  const NamedMDNode *Kernels = SPIR.getNamedMetadata("opencl.kernels");
  if (!Kernels)
    return;
  for (const MDNode *Entry : Kernels->operands()) {
    auto *Kernel =
        Entry->getNumOperands() != 0
            ? mdconst::dyn_extract_or_null<Function>(Entry->getOperand(0))
            : nullptr;
    if (!Kernel || Kernel->isDeclaration())
      continue;
    for (const MDOperand &Operand : drop_begin(Entry->operands())) {
      auto *Node = dyn_cast_or_null<MDTuple>(Operand);
      auto *Kind = Node && Node->getNumOperands() != 0
                       ? dyn_cast_or_null<MDString>(Node->getOperand(0))
                       : nullptr;
      if (!Kind || Kind->getString() == "dbg")
        continue;
      SmallVector<llvm::Metadata *> Values(drop_begin(Node->operands()));
      Kernel->setMetadata(Kind->getString(),
                          MDNode::get(SPIR.getContext(), Values));
    }
  }
}

Error Importer::run(StringRef BuiltinsArchive) {
  stripNonLineTableDebugInfo(Old);
  attachKernelMetadata(Old);
  for (GlobalAlias &Alias : Old.aliases())
    Alias.replaceAllUsesWith(Alias.getAliasee());
  for (GlobalVariable &GV : make_early_inc_range(Old.globals()))
    if (GV.getName().starts_with("llvm."))
      GV.eraseFromParent();
  foldNullCasts(Old);
  if (Error E = Is64Bit ? fixPointerLayout(Old) : Error::success())
    return E;
  cloneModule();

  for (Function *Kernel : getKernels(New))
    wrapKernel(*Kernel);
  if (Error E = adaptBuiltins(New, Is64Bit, BuiltinsArchive))
    return E;
  for (Function &F : New)
    addLanguageAttributes(F);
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
