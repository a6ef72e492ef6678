// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// SPIR-V's pointers have types, which the back end guesses from their uses and
/// definitions. An offset of no elements tells it the type.

#include "AMDGPUClover/Link/CloverLink.h"
#include "Convert.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/NoFolder.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/Support/Regex.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;

namespace r600::tools {

/// Takes a type as Clang or the demangler spells it. Returns null unless it
/// points to numbers.
static Type *getPointee(StringRef Name, LLVMContext &Context) {
  static const Regex Form(
      R"(^ ?(unsigned |u)?([a-z]+)( [^*]*vector[_a-z]*[[(]([0-9]+))?[^*]*\*$)");
  SmallVector<StringRef, 5> Parts;
  if (!Form.match(Name, &Parts))
    return nullptr;
  Type *Element = StringSwitch<Type *>(Parts[2])
                      .Case("char", Type::getInt8Ty(Context))
                      .Case("short", Type::getInt16Ty(Context))
                      .Case("int", Type::getInt32Ty(Context))
                      .Case("long", Type::getInt64Ty(Context))
                      .Case("half", Type::getHalfTy(Context))
                      .Case("float", Type::getFloatTy(Context))
                      .Case("double", Type::getDoubleTy(Context))
                      .Default(nullptr);
  unsigned Count = 0;
  return Element && to_integer(Parts[4], Count)
             ? FixedVectorType::get(Element, Count)
             : Element;
}

/// Makes such an offset the only user of \p Pointer.
static void show(IRBuilderBase &B, Value &Pointer, Type *Pointee) {
  Value *Typed = B.CreateConstGEP1_32(Pointee, &Pointer, 0);
  Pointer.replaceUsesWithIf(Typed,
                            [&](Use &U) { return U.getUser() != Typed; });
}

static void showParameters(Function &F) {
  const MDNode *Types = F.getMetadata("kernel_arg_base_type");
  IRBuilder<NoFolder> B(&F.front(), F.front().getFirstNonPHIOrDbgOrAlloca());
  for (Argument &Parameter : F.args()) {
    Type *Pointee = Parameter.getPointeeInMemoryValueType();
    if (!Pointee && Types)
      Pointee = getPointee(
          cast<MDString>(Types->getOperand(Parameter.getArgNo()))->getString(),
          B.getContext());
    if (Pointee)
      show(B, Parameter, Pointee);
  }
}

/// The back end may give a variable the smaller type of one of its uses.
static void showVariables(Function &F) {
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (auto *Slot = dyn_cast<AllocaInst>(&I);
        Slot && !isAllocaPromotable(Slot)) {
      IRBuilder<NoFolder> B(Slot->getNextNode());
      show(B, *Slot, Slot->getAllocatedType());
    }
}

/// The back end would pass a pointer to an array for one to its first element.
static void showArguments(CallInst &Builtin) {
  std::string Signature = demangle(Builtin.getCalledFunction()->getName());
  StringRef Rest = StringRef(Signature).split('(').second.rsplit(')').first;
  IRBuilder<NoFolder> B(&Builtin);
  for (Use &Argument : Builtin.args()) {
    StringRef Name;
    std::tie(Name, Rest) = Rest.split(',');
    if (!Argument->getType()->isPointerTy())
      continue;
    if (Type *Pointee = Signature == "printf"
                            ? B.getInt8Ty()
                            : getPointee(Name, B.getContext()))
      Argument = B.CreateConstGEP1_32(Pointee, Argument, 0);
  }
}

/// The back end gives all elements of an array the pointers of the first one.
static void flatten(GlobalVariable &Table) {
  const DataLayout &DL = Table.getDataLayout();
  Table.setAlignment(DL.getPreferredAlign(&Table));
  Table.replaceInitializer(clover::keepLayout(
      Table.getInitializer(), DL, DL, [](Constant *Leaf) { return Leaf; }));
}

void showPointees(Module &M) {
  // It looks at instructions only.
  convertUsersOfConstantsToInstructions(
      SmallVector<Constant *>(make_pointer_range(M.globals())));
  for (GlobalVariable &GV : M.globals())
    if (GV.hasInitializer() && !isa<UndefValue>(GV.getInitializer()) &&
        clover::holdsPointer(GV.getValueType()))
      flatten(GV);
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    showParameters(F);
    showVariables(F);
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && Call->getCalledFunction() &&
          Call->getCalledFunction()->isDeclaration())
        showArguments(*Call);
  }
}

} // namespace r600::tools
