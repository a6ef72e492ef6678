// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Works on the back end's output: mends it, and adds what it leaves out.

#include "Convert.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/Module.h"
#include <cstring>

using namespace llvm;

namespace r600::tools {

namespace {
enum Opcode : uint16_t {
  OpString = 7,
  OpExtension = 10,
  OpExtInstImport = 11,
  OpMemoryModel = 14,
  OpEntryPoint = 15,
  OpExecutionMode = 16,
  OpCapability = 17,
  OpTypeInt = 21,
  OpTypeFloat = 22,
  OpTypeArray = 28,
  OpTypeStruct = 30,
  OpTypePointer = 32,
  OpConstant = 43,
  OpConstantComposite = 44,
  OpConstantNull = 46,
  OpSpecConstantComposite = 51,
  OpSpecConstantOp = 52,
  OpInBoundsPtrAccessChain = 70,
  OpDecorate = 71,
  OpBitcast = 124,
};

struct Record {
  uint16_t Code = 0;
  SmallVector<uint32_t, 6> Operands;
};

struct Binary {
  static constexpr unsigned HeaderWords = 5, BoundWord = 3;

  explicit Binary(StringRef Bytes);
  std::string bytes() const;

  SmallVector<uint32_t> Header;
  std::vector<Record> Records;
};
} // namespace

/// SPIR-V and our hosts are little-endian.
static SmallVector<uint32_t> toWords(StringRef Bytes) {
  SmallVector<uint32_t> Words(divideCeil(Bytes.size(), 4));
  std::memcpy(Words.data(), Bytes.data(), Bytes.size());
  return Words;
}

Binary::Binary(StringRef Bytes) {
  SmallVector<uint32_t> Words = toWords(Bytes);
  Header.assign(Words.begin(), Words.begin() + HeaderWords);
  for (ArrayRef Rest = ArrayRef(Words).drop_front(HeaderWords);
       !Rest.empty();) {
    size_t Count = std::clamp<size_t>(Rest[0] >> 16, 1, Rest.size());
    Records.push_back(
        {uint16_t(Rest[0]), to_vector<6>(Rest.slice(1, Count - 1))});
    Rest = Rest.drop_front(Count);
  }
}

std::string Binary::bytes() const {
  SmallVector<uint32_t> Words = Header;
  for (const Record &R : Records) {
    Words.push_back((R.Operands.size() + 1) << 16 | R.Code);
    append_range(Words, R.Operands);
  }
  return {reinterpret_cast<const char *>(Words.data()), Words.size_in_bytes()};
}

/// Older validators and translators take no null constant for a number.
static void spellZeros(Binary &Module) {
  DenseMap<uint32_t, unsigned> Widths;
  for (auto &[Code, Operands] : Module.Records) {
    if (Code == OpTypeInt || Code == OpTypeFloat)
      Widths[Operands[0]] = Operands[1];
    if (Code == OpConstantNull && Widths.contains(Operands[0])) {
      Code = OpConstant;
      Operands.append(divideCeil(Widths[Operands[0]], 32), 0);
    }
  }
}

/// The back end repeats the type of a null event for each of its uses.
static void mendNullEvents(Binary &Module) {
  for (auto &[Code, Operands] : Module.Records)
    if (Code == OpConstantNull)
      Operands.truncate(2);
}

/// Inside a constant, the back end may write any null as a null integer.
static void mendNullParts(Binary &Module) {
  DenseMap<uint32_t, Record> Aggregates;
  DenseMap<uint32_t, uint32_t> TypeOfNull;
  std::vector<Record> Mended;
  for (Record &R : Module.Records) {
    if (R.Code == OpTypeArray || R.Code == OpTypeStruct)
      Aggregates[R.Operands[0]] = R;
    if (R.Code == OpConstantNull)
      TypeOfNull[R.Operands[1]] = R.Operands[0];
    if ((R.Code == OpConstantComposite || R.Code == OpSpecConstantComposite) &&
        Aggregates.contains(R.Operands[0])) {
      const Record &Whole = Aggregates[R.Operands[0]];
      for (auto [N, Part] : enumerate(drop_begin(R.Operands, 2))) {
        uint32_t Type = Whole.Operands[Whole.Code == OpTypeArray ? 1 : N + 1];
        if (TypeOfNull.lookup_or(Part, Type) == Type)
          continue;
        Part = Module.Header[Binary::BoundWord]++;
        Mended.push_back({OpConstantNull, {Type, Part}});
      }
    }
    Mended.push_back(std::move(R));
  }
  Module.Records = std::move(Mended);
}

/// In an initializer, the back end takes an offset in bytes for an index.
static void mendOffsets(Binary &Module) {
  enum { Type, Result, Operation, Base, Zero, Offset, Count };
  std::vector<Record> Mended;
  for (Record &R : Module.Records) {
    auto &Words = R.Operands;
    if (R.Code == OpSpecConstantOp && Words.size() == Count &&
        Words[Operation] == OpInBoundsPtrAccessChain) {
      uint32_t Bytes = Module.Header[Binary::BoundWord]++;
      Mended.push_back({R.Code, {Words[Type], Bytes, OpBitcast, Words[Base]}});
      Words[Base] = Bytes;
      Words.erase(Words.begin() + Zero);
    }
    Mended.push_back(std::move(R));
  }
  Module.Records = std::move(Mended);
}

/// Each constant that has a pointer was made a packed struct, and the back end
/// forgets that when it gives the pointers their types.
static void repackTables(Binary &Module) {
  constexpr uint32_t CPacked = 10;
  DenseSet<uint32_t> Pointers, WithPointers, Packed;
  std::vector<Record> Decorations;
  for (auto &[Code, Operands] : Module.Records) {
    if (Code == OpDecorate && Operands[1] == CPacked)
      Packed.insert(Operands[0]);
    if (Code == OpTypePointer)
      Pointers.insert(Operands[0]);
    if (Code == OpTypeStruct && any_of(Operands, [&](uint32_t Member) {
          return Pointers.contains(Member);
        }))
      WithPointers.insert(Operands[0]);
    if ((Code == OpConstantComposite || Code == OpSpecConstantComposite) &&
        WithPointers.contains(Operands[0]) && Packed.insert(Operands[0]).second)
      Decorations.push_back({OpDecorate, {Operands[0], CPacked}});
  }
  // The table itself is decorated as constant.
  auto First = find_if(Module.Records,
                       [](const Record &R) { return R.Code == OpDecorate; });
  Module.Records.insert(First, Decorations.begin(), Decorations.end());
}

/// The back end extends the sign of a parameter's alignment, as a byte.
static void mendAlignments(Binary &Module) {
  constexpr uint32_t Alignment = 44;
  for (auto &[Code, Operands] : Module.Records)
    if (Code == OpDecorate && Operands[1] == Alignment)
      Operands[2] &= -Operands[2];
}

/// SPIR-V's types have no signedness, qualifiers or typedef names. Khronos's
/// translator keeps those of a kernel's arguments in debug strings.
static void addArgumentTypes(Binary &Module, const llvm::Module &Source) {
  auto Debug = find_if(Module.Records, [](const Record &R) {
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
      Record String{OpString, {Module.Header[Binary::BoundWord]++}};
      append_range(String.Operands, toWords(Text + '\0'));
      Debug = std::next(Module.Records.insert(Debug, String));
    }
}

std::string finish(StringRef Bytes, const Module &Source) {
  // The validator will say what is wrong with it.
  if (Bytes.size() < size_t(4) * Binary::HeaderWords)
    return Bytes.str();
  Binary Module(Bytes);
  erase_if(Module.Records, [](const Record &R) {
    return R.Code == OpExtension &&
           equal(R.Operands, toWords(NeedlessExtension.str() + '\0'));
  });
  mendNullEvents(Module);
  mendNullParts(Module);
  mendOffsets(Module);
  repackTables(Module);
  spellZeros(Module);
  mendAlignments(Module);
  addArgumentTypes(Module, Source);
  return Module.bytes();
}

} // namespace r600::tools
