// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Works on the back end's output: mends it, and adds what it leaves out.

#include "Convert.h"
#include "spirv/Binary.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace r600::tools {

using spirv::Binary, spirv::Id, spv::Decoration;
using Record = spirv::Instruction;
using enum spv::Op;

static bool isDecoration(const Record &R, Decoration Kind) {
  return R.Code == OpDecorate && Decoration(R.Operands[1]) == Kind;
}

/// The back end repeats the type of a null event for each of its uses. No
/// parser takes that, so the rest becomes instructions that do nothing.
static std::string mendNullEvents(StringRef Bytes) {
  constexpr size_t HeaderWords = 5, NullWords = 3;
  auto Start = [](spv::Op Code, uint32_t Count) {
    return Count << spv::WordCountShift | uint32_t(Code);
  };
  std::vector<uint32_t> Words = spirv::toWords(Bytes);
  for (size_t At = HeaderWords, Count; At < Words.size(); At += Count) {
    Count = std::clamp<size_t>(Words[At] >> spv::WordCountShift, 1,
                               Words.size() - At);
    if (Words[At] != Start(OpConstantNull, Count) || Count <= NullWords)
      continue;
    Words[At] = Start(OpConstantNull, NullWords);
    std::fill_n(&Words[At + NullWords], Count - NullWords, Start(OpNop, 1));
  }
  return {reinterpret_cast<const char *>(Words.data()), Words.size() * 4};
}

/// Older validators and translators take no null constant for a number.
static void spellZeros(Binary &Module) {
  DenseMap<Id, unsigned> Widths;
  for (Record &R : Module.Instructions) {
    if (R.Code == OpTypeInt || R.Code == OpTypeFloat)
      Widths[R.Result] = R.Operands[0];
    if (R.Code == OpConstantNull && Widths.contains(R.Type)) {
      R.Code = OpConstant;
      R.Operands.append(divideCeil(Widths[R.Type], 32), 0);
    }
  }
}

static bool isComposite(const Record &R) {
  return R.Code == OpConstantComposite || R.Code == OpSpecConstantComposite;
}

/// Inside a constant, the back end may write any null as a null integer.
static void mendNullParts(Binary &Module) {
  DenseMap<Id, Record> Aggregates;
  DenseMap<Id, Id> TypeOfNull;
  std::vector<Record> Mended;
  for (Record &R : Module.Instructions) {
    if (R.Code == OpTypeArray || R.Code == OpTypeStruct)
      Aggregates[R.Result] = R;
    if (R.Code == OpConstantNull)
      TypeOfNull[R.Result] = R.Type;
    if (isComposite(R) && Aggregates.contains(R.Type)) {
      const Record &Whole = Aggregates[R.Type];
      for (auto [N, Part] : enumerate(R.Operands)) {
        Id Type = Whole.Operands[Whole.Code == OpTypeArray ? 0 : N];
        if (TypeOfNull.lookup_or(Part, Type) == Type)
          continue;
        Part = Module.makeId();
        Mended.push_back({OpConstantNull, Type, Part});
      }
    }
    Mended.push_back(std::move(R));
  }
  Module.Instructions = std::move(Mended);
}

/// In an initializer, the back end takes an offset in bytes for an index.
static void mendOffsets(Binary &Module) {
  enum { Operation, Base, Zero, Offset, Count };
  std::vector<Record> Mended;
  for (Record &R : Module.Instructions) {
    auto &Words = R.Operands;
    if (R.Code == OpSpecConstantOp && Words.size() == Count &&
        spv::Op(Words[Operation]) == OpInBoundsPtrAccessChain) {
      Id Bytes = Module.makeId();
      Mended.push_back(
          {R.Code, R.Type, Bytes, {uint32_t(OpBitcast), Words[Base]}});
      Words[Base] = Bytes;
      Words.erase(Words.begin() + Zero);
    }
    Mended.push_back(std::move(R));
  }
  Module.Instructions = std::move(Mended);
}

/// Each constant that has a pointer was made a packed struct, and the back end
/// forgets that when it gives the pointers their types.
static void repackTables(Binary &Module) {
  DenseSet<Id> Pointers, WithPointers, Packed;
  auto IsPointer = [&](Id Member) { return Pointers.contains(Member); };
  std::vector<Record> Decorations;
  for (const Record &R : Module.Instructions) {
    if (isDecoration(R, Decoration::CPacked))
      Packed.insert(R.Operands[0]);
    if (R.Code == OpTypePointer)
      Pointers.insert(R.Result);
    if (R.Code == OpTypeStruct && any_of(R.Operands, IsPointer))
      WithPointers.insert(R.Result);
    if (isComposite(R) && WithPointers.contains(R.Type) &&
        Packed.insert(R.Type).second)
      Decorations.push_back(
          {OpDecorate, 0, 0, {R.Type, uint32_t(Decoration::CPacked)}});
  }
  // The table itself is decorated as constant.
  auto First = find_if(Module.Instructions,
                       [](const Record &R) { return R.Code == OpDecorate; });
  Module.Instructions.insert(First, Decorations.begin(), Decorations.end());
}

/// The back end extends the sign of a parameter's alignment, as a byte.
static void mendAlignments(Binary &Module) {
  for (Record &R : Module.Instructions)
    if (isDecoration(R, Decoration::Alignment))
      R.Operands[2] &= -R.Operands[2];
}

/// The back end imports a function where SPIR-V has an instruction.
static void queryChannelOrders(Binary &Module) {
  DenseSet<Id> Removed;
  for (const Record &R : Module.Instructions)
    if (isDecoration(R, Decoration::LinkageAttributes) &&
        R.getString(2).starts_with("_Z23get_image_channel_order"))
      Removed.insert(R.Operands[0]);
  bool IsInImport = false;
  for (Record &R : Module.Instructions) {
    if (R.Code == OpFunctionCall && Removed.contains(R.Operands[0]))
      R = {OpImageQueryOrder, R.Type, R.Result, {R.Operands[1]}};
    IsInImport |= R.Code == OpFunction && Removed.contains(R.Result);
    if (!IsInImport)
      continue;
    Removed.insert(R.Result);
    IsInImport = std::exchange(R.Code, OpNop) != OpFunctionEnd;
  }
  erase_if(Module.Instructions, [&](const Record &R) {
    return (R.Code == OpName || R.Code == OpDecorate) &&
           Removed.contains(R.Operands[0]);
  });
}

/// SPIR-V's types have no signedness, qualifiers or typedef names. Khronos's
/// translator keeps those of a kernel's arguments in debug strings.
static void addArgumentTypes(Binary &Module, const llvm::Module &Source) {
  auto Debug = find_if(Module.Instructions, [](const Record &R) {
    return !is_contained({OpCapability, OpExtension, OpExtInstImport,
                          OpMemoryModel, OpEntryPoint, OpExecutionMode},
                         R.Code);
  });
  for (const Function &F : Source)
    for (StringRef Kind : {"kernel_arg_type", "kernel_arg_type_qual"}) {
      const MDNode *Types = F.getMetadata(Kind);
      if (!Types || F.getCallingConv() != CallingConv::SPIR_KERNEL)
        continue;
      std::string Text = (Kind + "." + F.getName() + ".").str();
      for (const MDOperand &Type : Types->operands())
        Text += cast<MDString>(Type)->getString().str() + ",";
      Record String{OpString, 0, Module.makeId()};
      String.addString(Text);
      Debug = std::next(Module.Instructions.insert(Debug, String));
    }
}

Expected<std::string> finish(StringRef Bytes, const Module &Source) {
  Expected<Binary> Module = Binary::parse(mendNullEvents(Bytes));
  if (!Module)
    return Module.takeError();
  queryChannelOrders(*Module);
  erase_if(Module->Instructions, [](const Record &R) {
    return R.Code == OpNop ||
           (R.Code == OpExtension && R.getString(0) == NeedlessExtension);
  });
  mendNullParts(*Module);
  mendOffsets(*Module);
  repackTables(*Module);
  spellZeros(*Module);
  mendAlignments(*Module);
  addArgumentTypes(*Module, Source);
  return Module->write();
}

} // namespace r600::tools
