// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Goes through a module's instructions, and keeps the value of each id.

#include "spirv/Translator.h"

using namespace llvm;

namespace r600::spirv {

using enum Op;

Translator::Translator(const Binary &Source, Specialization &Constants,
                       Module &M)
    : Index(Source), Constants(Constants), M(M), Context(M.getContext()),
      Layout(M.getDataLayout()), B(Context) {}

Value *Translator::value(Id Of) {
  if (auto Found = Values.find(Of); Found != Values.end())
    return Found->second;
  const Instruction &Variable = definition(Of);
  require(Variable.Code == OpVariable && has(Of, Decoration::BuiltIn),
          "an operand is not a value");
  Value *&Copy = BuiltinVariables[Of];
  return Copy ? Copy : Copy = materializeBuiltinVariable(Variable);
}

Value *Translator::value(const Instruction &I, size_t N, Type *Wanted) {
  Value *V = value(I, N);
  require(V->getType() == Wanted);
  return V;
}

Value *Translator::integers(const Instruction &I, size_t N) {
  Value *V = value(I, N);
  require(V->getType()->isIntOrIntVectorTy());
  return V;
}

Value *Translator::scalarInteger(const Instruction &I, size_t N) {
  Value *V = value(I, N);
  require(V->getType()->isIntegerTy());
  return V;
}

Value *Translator::reals(const Instruction &I, size_t N) {
  Value *V = value(I, N);
  require(V->getType()->isFPOrFPVectorTy());
  return V;
}

Value *Translator::pointer(const Instruction &I, size_t N) {
  require(typeOf(operand(I, N)).Code == OpTypePointer);
  Value *V = value(I, N);
  require(V->getType()->isPointerTy());
  return V;
}

uint64_t Translator::constant(Id Of) {
  auto *Number = dyn_cast<ConstantInt>(value(Of));
  require(Number, "an operand is not a constant integer");
  return Number->getZExtValue();
}

Value *Translator::translateOperation(const Instruction &I) {
  for (auto Translate :
       {&Translator::translateArithmetic, &Translator::translateComparison,
        &Translator::translateConversion, &Translator::translateComposite,
        &Translator::translateMemory, &Translator::translateControl,
        &Translator::translateAtomic, &Translator::translateBuiltin,
        &Translator::translateImage})
    if (Value *Result = (this->*Translate)(I))
      return Result;
  refuse("the device lacks this instruction");
}

static bool isDebugSet(StringRef Name) {
  return Name.starts_with("NonSemantic.") || Name == "DebugInfo" ||
         Name == "OpenCL.DebugInfo.100";
}

/// The index has taken note of it, or it changes no result.
static bool needsNoCode(Op Code) {
  return is_contained({OpNop,
                       OpCapability,
                       OpExtension,
                       OpExtInstImport,
                       OpMemoryModel,
                       OpEntryPoint,
                       OpExecutionMode,
                       OpExecutionModeId,
                       OpString,
                       OpSource,
                       OpSourceContinued,
                       OpSourceExtension,
                       OpName,
                       OpMemberName,
                       OpModuleProcessed,
                       OpDecorate,
                       OpDecorateId,
                       OpDecorateString,
                       OpMemberDecorate,
                       OpMemberDecorateString,
                       OpDecorationGroup,
                       OpGroupDecorate,
                       OpGroupMemberDecorate,
                       OpFunctionParameter,
                       OpLoopMerge,
                       OpSelectionMerge,
                       OpLifetimeStart,
                       OpLifetimeStop,
                       OpAssumeTrueKHR},
                      Code);
}

void Translator::add(const Instruction &I) {
  if (needsNoCode(I.Code))
    return;
  switch (I.Code) {
  case OpLine:
  case OpNoLine:
    return setLine(I.Code == OpLine ? &I : nullptr);
  case OpFunction:
    return beginFunction(I);
  case OpFunctionEnd:
    return endFunction();
  case OpLabel:
    require(block(I.Result)->empty());
    block(I.Result)->moveAfter(&Function->back());
    return B.SetInsertPoint(block(I.Result));
  case OpExtInst:
    if (isDebugSet(definition(operand(I, 0)).getString(0)))
      return;
    break;
  case OpVariable:
    // Each function that uses one gets a copy.
    if (has(I.Result, Decoration::BuiltIn))
      return;
    break;
  default:
    if (Type *Made = translateType(I)) {
      Types[I.Code == OpTypeForwardPointer ? I.Operands[0] : I.Result] = Made;
      return;
    }
  }
  Value *Result = translateConstant(I);
  if (!Result && I.Code == OpVariable && !Function)
    Result = addGlobalVariable(I);
  if (!Result) {
    require(Function, "the device lacks this instruction");
    require(B.GetInsertBlock(), "it is in no block");
    Result = translateOperation(I);
  }
  if (I.Type == 0 || type(I.Type)->isVoidTy())
    return;
  require(Result->getType() == type(I.Type), "its result has the wrong type");
  Values[I.Result] = Result;
}

static StringRef findTriple(const Binary &Source) {
  for (const Instruction &I : Source.Instructions) {
    if (I.Code != OpMemoryModel)
      continue;
    auto Model = spv::AddressingModel(I.Operands[0]);
    if (Model == spv::AddressingModel::Physical32)
      return "spir";
    if (Model == spv::AddressingModel::Physical64)
      return "spir64";
  }
  refuse("the addressing model must be Physical32 or Physical64");
}

void Translator::run() {
  M.setTargetTriple(Triple(findTriple(Source)));
  M.setDataLayout(
      std::string(M.getTargetTriple().isArch64Bit() ? "e" : "e-p:32:32") +
      "-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-"
      "v512:512-v1024:1024");
  for (const Instruction &I : Source.Instructions) {
    Current = &I;
    add(I);
  }
  nameSymbols();
  if (Lines)
    Lines->finalize();
}

} // namespace r600::spirv
