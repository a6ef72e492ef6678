// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Functions, calls, control flow and source lines.

#include "spirv/Translator.h"
#include "llvm/IR/CFG.h"

using namespace llvm;

namespace r600::spirv {

using enum Op;

AttributeSet Translator::describeParameter(Id Parameter) const {
  AttrBuilder Attributes(Context);
  Type *Ty = type(definition(Parameter).Type);
  bool IsPointer = typeOf(Parameter).Code == OpTypePointer;
  for (ArrayRef<uint32_t> Operands :
       decorations(Parameter, Decoration::FuncParamAttr)) {
    using enum spv::FunctionParameterAttribute;
    auto Kind = spv::FunctionParameterAttribute(Operands.front());
    if ((Kind == Zext || Kind == Sext) && Ty->isIntegerTy())
      Attributes.addAttribute(Kind == Zext ? Attribute::ZExt : Attribute::SExt);
    if (Kind == ByVal)
      Attributes.addByValAttr(sizedType(pointeeOf(Parameter)));
    if (Kind == Sret)
      Attributes.addStructRetAttr(sizedType(pointeeOf(Parameter)));
    if (Kind == NoAlias && IsPointer)
      Attributes.addAttribute(Attribute::NoAlias);
  }
  if (IsPointer && has(Parameter, Decoration::Restrict))
    Attributes.addAttribute(Attribute::NoAlias);
  if (IsPointer && has(Parameter, Decoration::Alignment))
    Attributes.addAlignmentAttr(
        alignmentOf(Parameter, Type::getInt8Ty(Context)));
  return AttributeSet::get(Context, Attributes);
}

/// A call may come before its function. They get their names at the end.
void Translator::declareFunctions() {
  Id Owner = 0;
  for (const Instruction &I : Source.Instructions) {
    Current = &I;
    if (I.Code == OpFunction) {
      auto *Signature = dyn_cast<FunctionType>(type(operand(I, 1)));
      require(Signature);
      Owner = I.Result;
      Functions[Owner].IR = llvm::Function::Create(
          Signature, GlobalValue::ExternalLinkage, "", M);
    }
    if (I.Code == OpFunctionParameter) {
      auto &[F, Parameters] = Functions[Owner];
      require(F && Parameters.size() < F->arg_size());
      llvm::Argument *Parameter = F->getArg(Parameters.size());
      require(Parameter->getType() == type(I.Type));
      AttrBuilder Attributes(Context, describeParameter(I.Result));
      Parameter->addAttrs(Attributes);
      Values[I.Result] = Parameter;
      Parameters.push_back(I.Result);
    }
    if (I.Code == OpLine && !Lines) {
      Lines.emplace(M);
      MainFile = Lines->createFile(definition(operand(I, 0)).getString(0), "");
      Lines->createCompileUnit(DISourceLanguageName(dwarf::DW_LANG_OpenCL),
                               MainFile, "", /*isOptimized=*/true, "", 0, "",
                               DICompileUnit::LineTablesOnly);
      M.addModuleFlag(Module::Warning, "Debug Info Version",
                      DEBUG_METADATA_VERSION);
    }
  }
}

void Translator::beginFunction(const Instruction &I) {
  if (Functions.empty())
    declareFunctions();
  Current = &I;
  Function = Functions[I.Result].IR;
  BuiltinVariables.clear();
  if (Lines) {
    Function->setSubprogram(Lines->createFunction(
        MainFile, debugName(I.Result), "", MainFile, 0,
        Lines->createSubroutineType(Lines->getOrCreateTypeArray({})), 0,
        DINode::FlagZero, DISubprogram::SPFlagDefinition));
    setLine(nullptr);
  }
}

void Translator::endFunction() {
  for (const Instruction *I : std::exchange(Phis, {})) {
    Current = I;
    std::map<BasicBlock *, Value *> Incoming;
    auto *Phi = cast<PHINode>(Values[I->Result]);
    for (size_t N = 0; N < I->Operands.size(); N += 2)
      Incoming[block(operand(*I, N + 1))] = value(*I, N, Phi->getType());
    // LLVM has an entry for each edge, and SPIR-V one for each block.
    for (BasicBlock *From : predecessors(Phi->getParent())) {
      require(Incoming[From], "a predecessor has no value");
      Phi->addIncoming(Incoming[From], From);
    }
  }
  require(Function, "it is in no function");
  if (Function->empty())
    Function->setSubprogram(nullptr);
  Blocks.clear();
  BuiltinVariables.clear();
  Function = nullptr;
  B.ClearInsertionPoint();
  B.SetCurrentDebugLocation({});
}

BasicBlock *Translator::block(Id Label) {
  require(Function && definition(Label).Code == OpLabel);
  BasicBlock *&Found = Blocks[Label];
  return Found ? Found : Found = BasicBlock::Create(Context, "", Function);
}

void Translator::setLine(const Instruction *Line) {
  DISubprogram *Owner = Function ? Function->getSubprogram() : nullptr;
  if (!Owner)
    return;
  if (!Line)
    return B.SetCurrentDebugLocation(DILocation::get(Context, 0, 0, Owner));
  DIFile *File =
      Lines->createFile(definition(operand(*Line, 0)).getString(0), "");
  B.SetCurrentDebugLocation(
      DILocation::get(Context, operand(*Line, 1), operand(*Line, 2),
                      Lines->createLexicalBlockFile(Owner, File)));
}

Value *Translator::call(const Instruction &I) {
  auto Found = Functions.find(operand(I, 0));
  require(Found != Functions.end());
  llvm::Function *Callee = Found->second.IR;
  require(I.Operands.size() == 1 + Callee->arg_size());
  SmallVector<Value *> Arguments;
  for (Type *Wanted : Callee->getFunctionType()->params())
    Arguments.push_back(value(I, 1 + Arguments.size(), Wanted));
  CallInst *Call = B.CreateCall(Callee, Arguments);
  Call->setAttributes(Callee->getAttributes());
  return Call;
}

Value *Translator::translateControl(const Instruction &I) {
  switch (I.Code) {
  case OpFunctionCall:
    return call(I);
  case OpPhi:
    Phis.push_back(&I);
    return B.CreatePHI(sizedType(I.Type), I.Operands.size() / 2);
  case OpBranch:
    return B.CreateBr(block(operand(I, 0)));
  case OpBranchConditional:
    return B.CreateCondBr(value(I, 0, B.getInt1Ty()), block(operand(I, 1)),
                          block(operand(I, 2)));
  case OpSwitch: {
    Value *Selector = scalarInteger(I, 0);
    unsigned Bits = Selector->getType()->getIntegerBitWidth();
    size_t Words = divideCeil(Bits, 32);
    SwitchInst *Switch = B.CreateSwitch(Selector, block(operand(I, 1)));
    for (size_t N = 2; N < I.Operands.size(); N += Words + 1) {
      APInt Case(64, Make_64(operand(I, N + Words - 1), operand(I, N)));
      Switch->addCase(B.getInt(Case.zextOrTrunc(Bits)),
                      block(operand(I, N + Words)));
    }
    return Switch;
  }
  case OpReturn:
    return B.CreateRetVoid();
  case OpReturnValue:
    return B.CreateRet(value(I, 0));
  case OpUnreachable:
    return B.CreateUnreachable();
  default:
    return nullptr;
  }
}

} // namespace r600::spirv
