// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Turns the instructions and variables that OpenCL C has as built-ins into
/// calls of those.

#include "AMDGPUClover/Link/CloverLink.h"
#include "spirv/Translator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace r600::spirv {

using enum Op;

static std::string spell(Type *Ty, bool IsSigned) {
  std::string Name = spellNumbers(Ty->getScalarType(), /*IsSigned=*/true);
  if (!IsSigned && Ty->isIntOrIntVectorTy())
    Name = "unsigned " + Name;
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Name + " vector[" + utostr(Vector->getNumElements()) + "]"
                : Name;
}

Argument asSigned(Value *V) { return {V, spell(V->getType(), true)}; }
Argument asUnsigned(Value *V) { return {V, spell(V->getType(), false)}; }

Argument Translator::asPointer(Value *Pointer, Type *Pointee) {
  unsigned Space = Pointer->getType()->getPointerAddressSpace();
  return {Pointer, spell(Pointee, true) +
                       (Space == Private ? "" : " AS" + utostr(Space)) + "*"};
}

Argument Translator::asSize(Value *Size) {
  return asUnsigned(B.CreateZExtOrTrunc(Size, B.getInt32Ty()));
}

Value *Translator::callBuiltin(const Twine &Name, Type *Result,
                               ArrayRef<Argument> Arguments) {
  require(Result->isVoidTy() || Result->isSized());
  SmallVector<Value *> Passed;
  SmallVector<Type *> Taken;
  SmallVector<StringRef> Spellings;
  for (const Argument &A : Arguments) {
    Passed.push_back(A.Passed);
    Taken.push_back(A.Passed->getType());
    Spellings.push_back(A.Spelling);
  }
  std::string Symbol =
      (clover::SignaturePrefix + Name + "(" + join(Spellings, ", ") + ")")
          .str();
  FunctionCallee Callee =
      M.getOrInsertFunction(Symbol, FunctionType::get(Result, Taken, false));
  require(cast<llvm::Function>(Callee.getCallee())->getFunctionType() ==
          Callee.getFunctionType());
  return B.CreateCall(Callee, Passed);
}

static const char *findQuery(uint32_t Builtin) {
  using enum spv::BuiltIn;
  static const std::map<spv::BuiltIn, const char *> Queries = {
      {WorkDim, "get_work_dim"},
      {GlobalSize, "get_global_size"},
      {GlobalInvocationId, "get_global_id"},
      {WorkgroupSize, "get_local_size"},
      {EnqueuedWorkgroupSize, "get_enqueued_local_size"},
      {LocalInvocationId, "get_local_id"},
      {NumWorkgroups, "get_num_groups"},
      {WorkgroupId, "get_group_id"},
      {GlobalOffset, "get_global_offset"},
      {GlobalLinearId, "get_global_linear_id"},
      {LocalInvocationIndex, "get_local_linear_id"}};
  auto Found = Queries.find(spv::BuiltIn(Builtin));
  if (Found == Queries.end())
    refuse("the device lacks the built-in variable " + Twine(Builtin));
  return Found->second;
}

Value *Translator::query(Id Variable, Type *Result, ArrayRef<Argument> Axis) {
  const char *Name = findQuery(
      findLiteral(Variable, Decoration::BuiltIn).value_or(UINT32_MAX));
  return B.CreateZExtOrTrunc(callBuiltin(Name, B.getInt32Ty(), Axis), Result);
}

/// Returns a private copy, so that a pointer to it can be used in any way.
Value *Translator::materializeBuiltinVariable(const Instruction &Variable) {
  require(Function && !Function->empty(),
          "a constant depends on a built-in variable");
  Type *Ty = type(pointeeOf(Variable.Result));
  require(Ty->isIntOrIntVectorTy() &&
          type(Variable.Type) == B.getPtrTy(Private));
  IRBuilderBase::InsertPointGuard Guard(B);
  B.SetInsertPoint(&Function->front(), Function->front().begin());
  B.SetCurrentDebugLocation({});
  auto Ask = [&](ArrayRef<Argument> Axis) {
    return query(Variable.Result, Ty->getScalarType(), Axis);
  };
  Value *Slot = B.CreateAlloca(Ty);
  Value *Contents =
      Ty->isVectorTy() ? llvm::Constant::getNullValue(Ty) : Ask({});
  for (unsigned Axis = 0; Ty->isVectorTy() && Axis != 3; ++Axis)
    Contents = B.CreateInsertElement(Contents,
                                     Ask(asUnsigned(B.getInt32(Axis))), Axis);
  B.CreateStore(Contents, Slot);
  return Slot;
}

/// SPIR-V leaves an index past a built-in's vector undefined, but llvm-spirv
/// writes get_global_size(N) so, and OpenCL C defines that for every N.
/// Returns null if the vector is not a built-in's.
Value *Translator::queryAxis(const Instruction &Extraction) {
  const Instruction &Vector = definition(operand(Extraction, 0));
  if (Vector.Code != OpLoad || !BuiltinVariables.contains(operand(Vector, 0)))
    return nullptr;
  Type *Result = value(Extraction, 0)->getType()->getScalarType();
  require(Result->isIntegerTy());
  return query(operand(Vector, 0), Result, asSize(value(Extraction, 1)));
}

/// Calls \p Name with the CLK_ flags for the memories in \p Semantics.
Value *Translator::synchronize(const char *Name, Value *Semantics) {
  using enum spv::MemorySemanticsShift;
  require(Semantics->getType() == B.getInt32Ty());
  Value *LocalAndGlobal =
      B.CreateAnd(B.CreateLShr(Semantics, uint64_t(WorkgroupMemory)), 3);
  Value *ImagesAsGlobal =
      B.CreateAnd(B.CreateLShr(Semantics, uint64_t(ImageMemory) - 1), 2);
  return callBuiltin(Name, B.getVoidTy(),
                     asUnsigned(B.CreateOr(LocalAndGlobal, ImagesAsGlobal)));
}

/// The names of OpenCL.std's instructions, from Khronos's grammar.
static StringRef findLibraryName(uint32_t Number) {
  static const std::map<uint32_t, StringRef> Names = {
#include "OpenCLStdNames.inc"
  };
  auto Found = Names.find(Number);
  require(Found != Names.end(), "OpenCL.std has no such instruction");
  return Found->second;
}

/// An extended instruction's own operands follow its set and its number.
constexpr size_t FirstArgument = 2;

/// \p Name is that of a vload or a vstore.
Value *Translator::accessVector(const Instruction &I, StringRef Name) {
  bool IsStore = Name.starts_with("vstore");
  Value *Stored = IsStore ? value(I, FirstArgument) : nullptr;
  Type *Ty = IsStore ? Stored->getType() : type(I.Type);
  Value *Offset = scalarInteger(I, FirstArgument + IsStore);
  Value *Start = pointer(I, FirstArgument + IsStore + 1);
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  if (!Name.contains("half")) {
    require(Vector);
    Align Element(Layout.getTypeAllocSize(Vector->getElementType()));
    Type *Stride = ArrayType::get(B.getInt8Ty(),
                                  Element.value() * Vector->getNumElements());
    Value *Address = B.CreateGEP(Stride, Start, Offset);
    if (IsStore)
      return B.CreateAlignedStore(Stored, Address, Element);
    return B.CreateAlignedLoad(Ty, Address, Element);
  }

  std::string Suffix =
      Name.consume_back("_r") ? spellRounding(I.Operands.back()) : "";
  Name.consume_back("n");
  if (Vector)
    Suffix = utostr(Vector->getNumElements()) + Suffix;
  else
    Name = IsStore ? "vstore_half" : "vload_half";
  SmallVector<Argument, 3> Arguments = {asSize(Offset),
                                        asPointer(Start, B.getHalfTy())};
  if (IsStore)
    Arguments.insert(Arguments.begin(), asSigned(Stored));
  return callBuiltin(Name + Suffix, type(I.Type), Arguments);
}

Value *Translator::callLibrary(const Instruction &I) {
  if (std::string Set = definition(operand(I, 0)).getString(0);
      Set != "OpenCL.std")
    refuse("the device lacks the instruction set '" + Set + "'");
  StringRef Name = findLibraryName(operand(I, 1));
  if (Name.starts_with("vload") || Name.starts_with("vstore"))
    return accessVector(I, Name);
  if (Name == "prefetch")
    return pointer(I, FirstArgument);
  if (Name == "printf") {
    SmallVector<Value *> Passed = {
        value(I, FirstArgument, B.getPtrTy(Constant))};
    for (Id Of : drop_begin(I.Operands, FirstArgument + 1))
      Passed.push_back(value(Of));
    auto *Signature = FunctionType::get(B.getInt32Ty(), B.getPtrTy(Constant),
                                        /*isVarArg=*/true);
    return B.CreateCall(M.getOrInsertFunction("printf", Signature), Passed);
  }

  bool IsSigned = !Name.consume_front("u_");
  Name.consume_front("s_");
  Name = StringSwitch<StringRef>(Name)
             .Case("fclamp", "clamp")
             .Case("fmax_common", "max")
             .Case("fmin_common", "min")
             .Default(Name);
  bool EndsUnsigned =
      is_contained({"nan", "shuffle", "shuffle2", "upsample"}, Name);
  SmallVector<Argument, 3> Arguments;
  for (size_t N = FirstArgument; N != I.Operands.size(); ++N) {
    if (value(I, N)->getType()->isPointerTy())
      Arguments.push_back(
          asPointer(value(I, N), type(pointeeOf(operand(I, N)))));
    else if (!IsSigned || (EndsUnsigned && N + 1 == I.Operands.size()))
      Arguments.push_back(asUnsigned(value(I, N)));
    else
      Arguments.push_back(asSigned(value(I, N)));
  }
  return callBuiltin(Name, type(I.Type), Arguments);
}

Value *Translator::translateBuiltin(const Instruction &I) {
  auto RequireWorkGroup = [&] {
    require(constant(operand(I, 0)) == uint64_t(spv::Scope::Workgroup),
            "the device has no other scope of execution than a work-group");
  };
  switch (I.Code) {
  case OpExtInst:
    return callLibrary(I);
  case OpControlBarrier:
    RequireWorkGroup();
    return synchronize("barrier", value(I, 2));
  case OpMemoryBarrier:
    return synchronize("mem_fence", value(I, 1));
  case OpGroupAsyncCopy: {
    RequireWorkGroup();
    Type *Element = type(pointeeOf(operand(I, 1)));
    return callBuiltin("async_work_group_strided_copy", B.getPtrTy(Private),
                       {asPointer(pointer(I, 1), Element),
                        asPointer(pointer(I, 2), Element),
                        asSize(scalarInteger(I, 3)),
                        asSize(scalarInteger(I, 4)),
                        {value(I, 5, B.getPtrTy(Private)), "ocl_event"}});
  }
  case OpGroupWaitEvents:
    RequireWorkGroup();
    // Each copy has ended when it returns, so the list does not matter.
    return callBuiltin(
        "wait_group_events", B.getVoidTy(),
        {asSigned(B.getInt32(0)),
         {ConstantPointerNull::get(B.getPtrTy(Private)), "ocl_event*"}});
  default:
    return nullptr;
  }
}

} // namespace r600::spirv
