// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Makes kernels of the entry points, and gives all symbols their names.

#include "spirv/Translator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;

namespace r600::spirv {

using enum Op;

std::string spellNumbers(Type *Ty, bool IsSigned) {
  static constexpr const char *Integers[] = {"char", "short", "int", "long"};
  static constexpr const char *Reals[] = {"", "half", "float", "double"};
  require(Ty->isFPOrFPVectorTy() ||
          (Ty->isIntOrIntVectorTy() && !Ty->isIntOrIntVectorTy(1)));
  unsigned Size = Log2_32(Ty->getScalarSizeInBits() / 8);
  std::string Name = Reals[Size];
  if (Ty->isIntOrIntVectorTy())
    Name = std::string(IsSigned ? "" : "u") + Integers[Size];
  auto *Vector = dyn_cast<FixedVectorType>(Ty);
  return Vector ? Name + utostr(Vector->getNumElements()) : Name;
}

std::string Translator::spellType(Id Of, bool IsSigned) const {
  const Instruction &Kind = definition(Of);
  switch (Kind.Code) {
  case OpTypeInt:
  case OpTypeFloat:
  case OpTypeVector:
    return spellNumbers(type(Of), IsSigned);
  case OpTypeImage:
    return spellImage(Kind) + "_t";
  case OpTypeSampler:
    return "sampler_t";
  case OpTypeStruct: {
    // Producers keep Clang's name, "struct.NAME".
    std::string Name = debugName(Of);
    auto [Keyword, Tag] = StringRef(Name).split('.');
    return Tag.empty() ? "struct" : (Keyword + " " + Tag).str();
  }
  default:
    return "void";
  }
}

/// SPIR-V's types have no signs, qualifiers or typedef names. Producers keep
/// those of a kernel's arguments in a string, "KIND.KERNEL.first,second,".
static SmallVector<std::string> findArgumentStrings(const Binary &Source,
                                                    StringRef Kind,
                                                    const Function &Kernel) {
  std::string Prefix = (Kind + "." + Kernel.getName() + ".").str();
  SmallVector<std::string> Found;
  for (const Instruction &I : Source.Instructions) {
    if (I.Code == OpFunction)
      break;
    std::string Text = I.Code == OpString ? I.getString(0) : "";
    if (StringRef List = Text;
        List.consume_front(Prefix) && List.consume_back(","))
      Found = to_vector_of<std::string>(split(List, ','));
  }
  if (Found.size() != Kernel.arg_size())
    Found.assign(Kernel.arg_size(), "");
  return Found;
}

static StringRef spellAccess(const Instruction &Kind) {
  if (Kind.Code != OpTypeImage)
    return "none";
  require(getAccess(Kind) != spv::AccessQualifier::ReadWrite,
          "the device cannot both read and write an image");
  return getAccess(Kind) == spv::AccessQualifier::ReadOnly ? "read_only"
                                                           : "write_only";
}

void Translator::describeArguments(llvm::Function &Kernel, Id Of) {
  static const Regex Numbers(
      "^(u?(char|short|int|long)|half|float|double)[0-9]*\\*?$");
  auto Declared = findArgumentStrings(Source, "kernel_arg_type", Kernel);
  auto Qualifiers = findArgumentStrings(Source, "kernel_arg_type_qual", Kernel);
  std::map<StringRef, SmallVector<Metadata *>> Lists;
  auto Add = [&](StringRef Kind, StringRef Text) {
    Lists[Kind].push_back(MDString::get(Context, Text));
  };
  for (auto [Arg, Parameter, Spelled, Qualifier] :
       zip(Kernel.args(), Functions[Of].Parameters, Declared, Qualifiers)) {
    const Instruction &Kind = typeOf(Parameter);
    bool IsPointer = Kind.Code == OpTypePointer;
    Id Named = IsPointer ? pointeeOf(Parameter) : Kind.Result;
    std::string Base = spellType(Named, /*IsSigned=*/!Arg.hasZExtAttr());
    if (IsPointer && !Arg.hasByValAttr())
      Base += '*';
    if (Arg.getType()->isPointerTy() == IsPointer && Numbers.match(Spelled))
      Base = Spelled;
    // Bytes stand for any type where the producer does not know it.
    if (IsPointer && type(Named)->isSized() && !type(Named)->isIntegerTy(8)) {
      Arg.removeAttr(Attribute::Alignment);
      Arg.addAttr(Attribute::getWithAlignment(
          Context, alignmentOf(Parameter, type(Named))));
    }
    if (Qualifier.empty() && Arg.hasNoAliasAttr())
      Qualifier = "restrict";
    Add("kernel_arg_name", debugName(Parameter));
    Add("kernel_arg_type", Spelled.empty() ? Base : Spelled);
    Add("kernel_arg_base_type", Base);
    Add("kernel_arg_type_qual", Qualifier);
    Add("kernel_arg_access_qual", spellAccess(Kind));
  }
  for (auto &[Kind, List] : Lists)
    Kernel.setMetadata(Kind, MDNode::get(Context, List));
}

void Translator::applyExecutionMode(llvm::Function &Kernel,
                                    const Instruction &Mode) {
  auto Set = [&](StringRef Kind, ArrayRef<llvm::Constant *> Values) {
    SmallVector<Metadata *, 3> List(map_range(Values, ConstantAsMetadata::get));
    Kernel.setMetadata(Kind, MDNode::get(Context, List));
  };
  auto Size = [&](size_t Axis) {
    uint32_t Word = operand(Mode, 2 + Axis);
    uint64_t Items = Mode.Code == OpExecutionModeId ? constant(Word) : Word;
    return B.getInt32(std::min<uint64_t>(Items, UINT32_MAX));
  };
  using enum spv::ExecutionMode;
  switch (spv::ExecutionMode(operand(Mode, 1))) {
  case LocalSize:
  case LocalSizeId:
    return Set("reqd_work_group_size", {Size(0), Size(1), Size(2)});
  case LocalSizeHint:
  case LocalSizeHintId:
    return Set("work_group_size_hint", {Size(0), Size(1), Size(2)});
  case VecTypeHint: {
    Type *Elements[] = {B.getInt8Ty(),  B.getInt16Ty(), B.getInt32Ty(),
                        B.getInt64Ty(), B.getHalfTy(),  B.getFloatTy(),
                        B.getDoubleTy()};
    uint32_t Kind = operand(Mode, 2) & 0xFFFF, Count = operand(Mode, 2) >> 16;
    require(Kind < std::size(Elements), "the type is unknown");
    Type *Hint = Count > 1 ? FixedVectorType::get(Elements[Kind], Count)
                           : Elements[Kind];
    return Set("vec_type_hint", {PoisonValue::get(Hint), B.getInt32(1)});
  }
  case ContractionOff:
    // Nothing is contracted anyway.
    return;
  default:
    refuse("the device lacks the execution mode " + Twine(operand(Mode, 1)));
  }
}

static void setName(GlobalObject &Symbol, const std::string &Name) {
  if (Name.empty() || Name.starts_with("llvm.") ||
      Symbol.getParent()->getNamedValue(Name))
    refuse("the name '" + Name + "' is reserved or taken");
  Symbol.setName(Name);
}

void Translator::addKernel(const Instruction &EntryPoint) {
  Id Of = operand(EntryPoint, 1);
  require(Functions.contains(Of) && !Functions[Of].IR->empty(),
          "it has no code");
  require(spv::ExecutionModel(operand(EntryPoint, 0)) ==
              spv::ExecutionModel::Kernel,
          "it is not a kernel");
  llvm::Function *Kernel = Functions[Of].IR;
  // A function can be an entry point under several names.
  if (ValueToValueMapTy Copies; Kernel->hasName())
    Kernel = CloneFunction(Kernel, Copies);
  setName(*Kernel, EntryPoint.getString(2));
  Kernel->setCallingConv(CallingConv::SPIR_KERNEL);
  describeArguments(*Kernel, Of);
  for (const Instruction &I : Source.Instructions) {
    if (I.Code == OpFunction)
      break;
    if ((I.Code == OpExecutionMode || I.Code == OpExecutionModeId) &&
        operand(I, 0) == Of)
      applyExecutionMode(*Kernel, *(Current = &I));
  }
}

/// Khronos's translator exports the body of a kernel under the kernel's name,
/// and gives only that the names of the arguments.
static void adoptArgumentNames(Function &Kernel, ArrayRef<std::string> Names) {
  SmallVector<Metadata *> List;
  for (StringRef Name : Names)
    List.push_back(MDString::get(Kernel.getContext(), Name));
  if (Names.size() == Kernel.arg_size())
    Kernel.setMetadata("kernel_arg_name",
                       MDNode::get(Kernel.getContext(), List));
}

void Translator::applyLinkage(GlobalObject &Symbol, Id Of) {
  auto Linkage = findLinkage(Of);
  llvm::Function *Namesake = Linkage ? M.getFunction(Linkage->first) : nullptr;
  bool IsBody = Namesake &&
                Namesake->getCallingConv() == CallingConv::SPIR_KERNEL &&
                isa<llvm::Function>(Symbol) && !Symbol.isDeclaration();
  if (IsBody)
    adoptArgumentNames(
        *Namesake, map_to_vector(Functions[Of].Parameters, [&](Id Parameter) {
          return debugName(Parameter);
        }));
  if (!Linkage || IsBody) {
    // It is only for messages, and must not be taken for another symbol's.
    if (std::string Name = debugName(Of) + ".local"; !Name.starts_with("llvm."))
      Symbol.setName(Name);
    return Symbol.setLinkage(GlobalValue::InternalLinkage);
  }
  auto [Name, Kind] = *Linkage;
  if (Namesake && isa<llvm::Function>(Symbol) && Symbol.isDeclaration()) {
    Symbol.replaceAllUsesWith(Namesake);
    return Symbol.eraseFromParent();
  }
  setName(Symbol, Name);
  Symbol.setLinkage(Kind == spv::LinkageType::LinkOnceODR
                        ? GlobalValue::LinkOnceODRLinkage
                        : GlobalValue::ExternalLinkage);
  if (auto *Variable = dyn_cast<GlobalVariable>(&Symbol);
      Variable && Kind == spv::LinkageType::Import)
    Variable->setInitializer(nullptr);
}

void Translator::nameSymbols() {
  for (const Instruction &I : Source.Instructions)
    if (Current = &I; I.Code == OpEntryPoint)
      addKernel(I);
  Current = nullptr;
  std::vector<std::pair<GlobalObject *, Id>> Symbols, Imports;
  for (auto [Of, V] : Values)
    if (isa<GlobalVariable>(V) && definition(Of).Code == OpVariable)
      Symbols.emplace_back(cast<GlobalVariable>(V), Of);
  for (auto &[Of, F] : Functions)
    if (!F.IR->hasName())
      (F.IR->empty() ? Imports : Symbols).emplace_back(F.IR, Of);
  // An import may name what the module itself exports.
  for (auto [Symbol, Of] :
       concat<std::pair<GlobalObject *, Id>>(Symbols, Imports))
    applyLinkage(*Symbol, Of);
}

} // namespace r600::spirv
