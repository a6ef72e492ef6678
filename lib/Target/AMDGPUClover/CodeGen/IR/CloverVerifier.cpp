//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The rules for each instruction by itself.
//
//===----------------------------------------------------------------------===//

#include "CloverVerifier.h"
#include "CloverIssueRules.h"
#include "CloverText.h"

using namespace llvm;
using namespace llvm::clover;

Error clover::makeViolation(const Kernel &K, unsigned Block, const Inst *I,
                            const Twine &Rule) {
  std::string Text;
  raw_string_ostream OS(Text);
  OS << "kernel '" << K.Name << "', bb" << Block << ": " << Rule;
  if (I)
    printInst(OS << "\n  ", K, *I);
  return createStringError(Text);
}

/// Each of these checks returns the rule that is broken, or null.
using Violation = const char *;

static Violation checkCounts(const Kernel &K, const Inst &I) {
  bool IsPaired = K.Reached >= Stage::Paired;
  if (I.Results.size() !=
      (IsPaired && I.has(OpcodeInfo::LDS) ? 0 : I.info().NumResults))
    return "the number of results is wrong";
  if (I.Sources.size() != I.info().NumSources - (IsPaired && I.isIndexed()))
    return "the number of sources is wrong";
  if (K.getShape(I) == Shape::Absent)
    return "the chip lacks the operation";
  if (I.isClamped() && (!I.has(OpcodeInfo::Float) || I.Results.empty()))
    return "only a float can be clamped";
  if (I.Op == Opcode::ReadParameter || I.Op == Opcode::ReadWaveID ||
      (I.Op == Opcode::SetAddress && !IsPaired) ||
      (I.Op == Opcode::LDSRead2 && !IsPaired) ||
      (I.Op == Opcode::Fence && K.Reached == Stage::Final) ||
      (I.Op == Opcode::Wait && K.Reached != Stage::Final))
    return "the operation does not exist at this stage";
  if ((I.IsGlued && !IsPaired) ||
      (I.JoinsBundle && K.Reached < Stage::Scheduled) ||
      (I.StartsClause && K.Reached < Stage::InClauses) ||
      (I.SkipsWrite && K.Reached < Stage::Allocated))
    return "the instruction has a mark of a later stage";
  return nullptr;
}

static Violation checkSource(const Kernel &K, const Inst &I, unsigned N) {
  const Operand &Source = I.Sources[N];
  bool IsDouble = I.has(OpcodeInfo::Double);
  if (Source.hasModifiers() && !(IsDouble ? N % 2 : I.has(OpcodeInfo::Float)))
    return "only a float takes a modifier";
  if (Source.Absolute && I.Sources.size() == (IsDouble ? 6 : 3))
    return "an operation with three sources takes no absolute value";
  if (Source.Kind == Operand::Undefined &&
      (I.getUnit() != Unit::Export || I.Op == Opcode::Spill ||
       N < I.info().NumAddressSources))
    return "only the data of a store may have gaps";
  if (Source.Kind > Operand::QueueB && I.Op != Opcode::Mov)
    return "only a move reads a special register";
  if (Source.isQueue() && !I.IsGlued)
    return "only a glued instruction reads the queue";
  if (Source.IsForwarded && (K.Reached < Stage::Scheduled ||
                             !Source.isValue() || I.getUnit() != Unit::ALU))
    return "the source cannot be forwarded";
  if ((Source.isValue() && K.isSpilled(Source.Number)) !=
      (I.Op == Opcode::Reload))
    return "a reload, and nothing else, reads a spilled value";
  return nullptr;
}

static Violation checkMemory(const Kernel &K, const Inst &I) {
  auto Require = [&](MemorySet Allowed, MemorySet Needed) {
    return (I.Touches & ~Allowed) || (Needed && !(I.Touches & Needed))
               ? "the operation does not touch that memory"
               : nullptr;
  };
  if (I.has(OpcodeInfo::LDS))
    return Require(Memory::Local, Memory::Local);
  if (I.isIndexed()) {
    if (I.Resource >= NumChannels || I.Mode > K.IndexedGPRs[I.Resource] ||
        I.Offset >= I.Mode)
      return "the array is not within the kernel's indexed registers";
    return Require(Memory::getIndexed(I.Resource), Memory::Indexed);
  }
  switch (I.Op) {
  case Opcode::Fetch:
    if (!is_contained({1U, 2U, 4U, 8U, 12U, 16U}, I.Mode))
      return "a fetch reads 1, 2, 4, 8, 12 or 16 bytes";
    return Require(Memory::Global | Memory::Returns, 0);
  case Opcode::Store:
    return Require(Memory::Global, Memory::Global);
  case Opcode::Atomic:
    return Require(Memory::Global | Memory::Returns, Memory::Global);
  case Opcode::LoadTexel:
    return Require(
        I.IsVolatile ? Memory::Global | Memory::Local | Memory::Indexed : 0, 0);
  case Opcode::StoreTexel:
    return Require(Memory::Images, Memory::Images);
  case Opcode::ReadScratch:
  case Opcode::WriteScratch:
    return K.ArrayElements == 0 ? "the kernel has no arrays in scratch memory"
                                : Require(Memory::Scratch, Memory::Scratch);
  case Opcode::Spill:
  case Opcode::Reload:
    return Require(Memory::Spills, Memory::Spills);
  case Opcode::Barrier:
  case Opcode::Fence:
    return Require(Memory::Global | Memory::Local, Memory::Local);
  default:
    return Require(0, 0);
  }
}

static Violation checkValue(const Kernel &K, ValueID V) {
  const ValueInfo &Info = K.Values[V];
  if (!Info.Channel &&
      (Info.Group || Info.Location || K.Reached >= Stage::Scheduled))
    return "a value lacks its channel";
  if (Info.Group && K.Groups[*Info.Group][*Info.Channel] != V)
    return "two values have one channel of a group";
  return nullptr;
}

/// Whether those that are not NoValue can be channels of one register, in
/// order.
static bool formRegister(const Kernel &K, ArrayRef<ValueID> Values) {
  std::optional<ValueID> First;
  for (auto [Channel, V] : enumerate(Values)) {
    if (V == NoValue)
      continue;
    if (K.Values[V].Channel != Channel ||
        (First &&
         (!K.Values[V].Group || K.Values[V].Group != K.Values[*First].Group)))
      return false;
    First = V;
  }
  return true;
}

static bool formRegister(const Kernel &K, ArrayRef<Operand> Sources) {
  SmallVector<ValueID, NumChannels> Values;
  for (const Operand &Source : Sources) {
    if (!Source.isValue() && Source.Kind != Operand::Undefined)
      return false;
    Values.push_back(Source.isValue() ? Source.Number : NoValue);
  }
  return formRegister(K, Values);
}

static Violation checkALUPlaces(const Kernel &K, const Inst &I) {
  BundleConstants Constants;
  Constants.add(I);
  if (!Constants.fits())
    return "the instruction reads too many constants";
  if (!I.has(OpcodeInfo::Double))
    return nullptr;
  for (auto [N, V] : enumerate(I.Results))
    if (V != NoValue && K.Values[V].Channel != N)
      return "the halves of a double must be in x and y";
  for (auto [N, Source] : enumerate(I.Sources))
    if (Source.isValue() && I.Op != Opcode::ToDouble &&
        K.Values[Source.Number].Channel != N % 2)
      return "the halves of a double must be in x and y";
  return nullptr;
}

static Violation checkPlaces(const Kernel &K, const Inst &I) {
  if (I.getUnit() == Unit::ALU)
    return checkALUPlaces(K, I);
  if (I.Op == Opcode::Spill)
    return I.Sources[0].isValue() ? nullptr : "only a value can be spilled";
  if (I.info().NumAddressSources == 0)
    return nullptr;
  if (range_size(I.definedValues()) > 1 && !formRegister(K, I.Results))
    return "the results are not one register";

  ArrayRef<Operand> Address =
      ArrayRef(I.Sources).take_front(I.info().NumAddressSources);
  bool IsDirect = (I.Touches & Memory::Scratch) && Address[0].isNumber();
  bool SelectsChannel = I.getUnit() == Unit::Fetch && Address.size() == 1;
  if (!IsDirect &&
      !(SelectsChannel ? Address[0].isValue() : formRegister(K, Address)))
    return "the address is not in its register";
  return formRegister(K, ArrayRef(I.Sources).drop_front(Address.size()))
             ? nullptr
             : "the data is not one register";
}

static Violation check(const Kernel &K, const Inst &I) {
  if (Violation Rule = checkCounts(K, I))
    return Rule;
  for (unsigned N = 0; N != I.Sources.size(); ++N)
    if (Violation Rule = checkSource(K, I, N))
      return Rule;
  for (ValueID V : I.usedValues())
    if (Violation Rule = checkValue(K, V))
      return Rule;
  for (ValueID V : I.definedValues()) {
    if (K.isSpilled(V) != (I.Op == Opcode::Spill))
      return "a spill, and nothing else, writes a spilled value";
    if (Violation Rule = checkValue(K, V))
      return Rule;
  }
  if (Violation Rule = checkMemory(K, I))
    return Rule;
  return K.Reached >= Stage::Constrained ? checkPlaces(K, I) : nullptr;
}

static bool pops(ArrayRef<Inst> Glued, Operand::KindType Queue) {
  return any_of(Glued, [&](const Inst &I) {
    return any_of(I.Sources, [&](const Operand &S) { return S.Kind == Queue; });
  });
}

/// Whether exactly the right instructions are glued to the first of \p Code.
static bool hasItsFollowers(const Kernel &K, ArrayRef<Inst> Code) {
  const Inst &Leader = Code.front();
  ArrayRef<Inst> Glued = getFollowers(Code);
  if (Leader.Op == Opcode::SetAddress)
    return Glued.size() == 1 && Glued[0].isIndexed() &&
           !pops(Glued, Operand::Queue);
  if (!Leader.fillsQueue())
    return Glued.empty();
  return pops(Glued, Operand::Queue) &&
         pops(Glued, Operand::QueueB) == (Leader.Op == Opcode::LDSRead2) &&
         (K.Reached < Stage::Scheduled ||
          all_of(drop_begin(Glued), std::mem_fn(&Inst::JoinsBundle)));
}

Error clover::verifyInstructions(const Kernel &K) {
  if (FirstIndexedGPR + *max_element(K.IndexedGPRs) + NumOperandGPRs >
      K.GPRLimit)
    return makeViolation(K, 0, nullptr, "no registers are left for operands");
  constexpr const char *GlueRule =
      "a glued instruction must follow each mova_int and each read of LDS";
  bool IsPaired = K.Reached >= Stage::Paired;
  for (auto [Index, B] : enumerate(K.Blocks)) {
    for (const Inst &I : B.Instructions)
      if (Violation Rule = check(K, I))
        return makeViolation(K, Index, &I, Rule);
    for (auto [N, I] : enumerate(B.Instructions))
      if (IsPaired &&
          (I.IsGlued ? N == 0
                     : !hasItsFollowers(K, ArrayRef(B.Instructions).slice(N))))
        return makeViolation(K, Index, &I, GlueRule);
  }
  return Error::success();
}

Error clover::verifyKernel(const Kernel &K) {
  if (Error E = verifyInstructions(K))
    return E;
  if (Error E = verifyControlFlow(K))
    return E;
  if (K.Reached < Stage::Scheduled)
    return Error::success();
  if (Error E = verifySchedule(K))
    return E;
  return K.Reached < Stage::Allocated ? Error::success() : verifyAllocation(K);
}
