//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// A read of LDS leaves its result in a queue, and an index goes through the
/// address register. Both take a second instruction, in the next bundle.
///
/// Only slot x reaches LDS, so two reads become one first. They are neighbours
/// in the code, which mostly makes them neighbours in memory, and so in two
/// banks.
//
//===----------------------------------------------------------------------===//

#include "CloverPasses.h"

using namespace llvm;
using namespace llvm::clover;

static bool isPlainRead(const Inst &I) {
  return I.Op == Opcode::LDSRead && !I.IsVolatile && I.Results[0] != NoValue;
}

static bool mustFollow(const Inst &Later, const Inst &Earlier) {
  auto Reads = [](const Inst &Reader, const Inst &Writer) {
    return any_of(Reader.usedValues(),
                  [&](ValueID V) { return is_contained(Writer.Results, V); });
  };
  return Reads(Later, Earlier) || Reads(Earlier, Later) ||
         any_of(Later.definedValues(),
                [&](ValueID V) { return is_contained(Earlier.Results, V); });
}

/// Brings the next read right behind the one that starts \p Code. What computes
/// its address goes before both. Returns where the two are now.
static Inst *gatherReads(MutableArrayRef<Inst> Code) {
  constexpr unsigned MaxDistance = 24;
  SmallVector<const Inst *> Before, After = {Code.data()};
  for (const Inst &I : Code.take_front(MaxDistance).drop_front()) {
    bool Stays =
        any_of(After, [&](auto *Other) { return mustFollow(I, *Other); });
    if (isPlainRead(I) && !Stays) {
      size_t Place = Before.size();
      After.insert(After.begin() + 1, &I);
      append_range(Before, After);
      copy(to_vector(make_pointee_range(Before)), Code.begin());
      return &Code[Place];
    }
    if (!isPlainRead(I) && (I.Touches & Memory::Local))
      break;
    bool IsPure = I.getUnit() == Unit::ALU && !I.Touches;
    (IsPure && !Stays ? Before : After).push_back(&I);
  }
  return nullptr;
}

namespace {

class Splitter {
public:
  explicit Splitter(Kernel &K);
  void run(Block &B);

private:
  bool isFreeToPlace(ValueID V) const {
    return Writes[V] == 1 && !K.Values[V].Channel;
  }
  void pop(ValueID To, Operand::KindType Queue);
  void splitRead(Inst I);
  void splitReads(Inst First, const Inst &Second);
  void splitIndexed(Inst I);

  Kernel &K;
  /// By value.
  std::vector<unsigned> Writes;
  std::vector<Inst> Output;
};

} // namespace

Splitter::Splitter(Kernel &K) : K(K), Writes(K.Values.size()) {
  for (const Block &B : K.Blocks)
    for (const Inst &I : B.Instructions)
      for (ValueID V : I.definedValues())
        ++Writes[V];
}

void Splitter::pop(ValueID To, Operand::KindType Queue) {
  Output.push_back(Inst::copy(To, {Queue}, Output.back().Loc));
  Output.back().IsGlued = true;
}

void Splitter::splitRead(Inst I) {
  ValueID Result = I.Results.pop_back_val();
  Output.push_back(std::move(I));
  pop(Result, Operand::Queue);
}

/// Both pops are in one bundle, so their results need different channels.
void Splitter::splitReads(Inst First, const Inst &Second) {
  ValueID A = First.Results[0], B = Second.Results[0];
  std::optional<uint8_t> OfA = K.Values[A].Channel, OfB = K.Values[B].Channel;
  First.Op = Opcode::LDSRead2;
  First.Sources.push_back(Second.Sources[0]);
  splitRead(std::move(First));
  if (isFreeToPlace(A) || isFreeToPlace(B) || (OfA && OfB && OfA != OfB))
    return pop(B, Operand::QueueB);
  ValueID Between = K.createValue();
  pop(Between, Operand::QueueB);
  Output.push_back(Inst::copy(B, Operand::value(Between), Second.Loc));
}

void Splitter::splitIndexed(Inst I) {
  Operand Index = I.Sources.front();
  I.Sources.erase(I.Sources.begin());
  I.IsGlued = !Index.isNumber() || Index.Number >= I.Mode;
  if (I.IsGlued)
    Output.push_back({{Opcode::SetAddress}, {}, Index, I.Loc});
  else
    I.Offset = Index.Number;
  Output.push_back(std::move(I));
}

void Splitter::run(Block &B) {
  Output.reserve(B.Instructions.size());
  const Inst *Gathered = nullptr;
  for (MutableArrayRef<Inst> Rest = B.Instructions; !Rest.empty();
       Rest = Rest.drop_front()) {
    if (!Gathered && isPlainRead(Rest[0]))
      Gathered = gatherReads(Rest);
    Inst &I = Rest[0];
    if (&I == Gathered) {
      Gathered = nullptr;
      Rest = Rest.drop_front();
      splitReads(std::move(I), Rest[0]);
    } else if (I.fillsQueue()) {
      splitRead(std::move(I));
    } else if (I.isIndexed()) {
      splitIndexed(std::move(I));
    } else {
      Output.push_back(std::move(I));
    }
  }
  B.Instructions = std::exchange(Output, {});
}

void clover::splitPairs(Kernel &K) {
  Splitter S(K);
  for (Block &B : K.Blocks)
    S.run(B);
}
