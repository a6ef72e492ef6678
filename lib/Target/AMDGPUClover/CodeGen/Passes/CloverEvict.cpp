//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Loads an evicted value before each read, and stores it after each write.
//
//===----------------------------------------------------------------------===//

#include "CloverEvict.h"
#include "CloverSpillCode.h"

using namespace llvm;
using namespace llvm::clover;

/// Gives each dword that \p Read takes a read and a pop of its own, since an
/// evicted value can be stored only after a lone pop.
static void separateReads(Kernel &K, const Inst &Read,
                          MutableArrayRef<Inst> Followers,
                          std::vector<Inst> &Output) {
  bool IsPair = Read.Op == Opcode::LDSRead2;
  for (uint8_t N = 0; N != (IsPair ? 2 : 1); ++N) {
    Inst &Single = Output.emplace_back(Read);
    if (IsPair) {
      Single.Op = Opcode::LDSRead;
      Single.Sources = {Read.Sources[N]};
    }
    ValueID Dword = K.createValue({ValueInfo::Ordinary, N});
    Output.push_back(Inst::copy(Dword, {Operand::Queue}, Read.Loc));
    Output.back().IsGlued = true;
    for (Inst &I : Followers) {
      I.IsGlued = false;
      for (Operand &Source : I.Sources)
        if (Source.Kind == (N == 0 ? Operand::Queue : Operand::QueueB))
          Source = {Operand::Value, Dword, 0, Source.Negate, Source.Absolute};
    }
  }
}

void clover::dissolveBundles(Kernel &K) {
  for (Block &B : K.Blocks) {
    std::vector<Inst> Old = std::exchange(B.Instructions, {});
    for (Inst &I : Old) {
      I.JoinsBundle = I.StartsClause = false;
      for (Operand &Source : I.Sources)
        Source.IsForwarded = false;
    }
    for (MutableArrayRef<Inst> Rest = Old; !Rest.empty();
         Rest = Rest.drop_front()) {
      if (Rest[0].fillsQueue())
        separateReads(K, Rest[0], Rest.slice(1, getFollowers(Rest).size()),
                      B.Instructions);
      else
        B.Instructions.push_back(Rest[0]);
    }
  }
}

namespace {

class Evictor {
public:
  explicit Evictor(Kernel &K) : K(K), Homes(K.Values.size(), NoValue) {}
  void rewrite(MutableArrayRef<Inst> Together, std::vector<Inst> &Output);

private:
  bool isEvicted(ValueID V) const {
    return V != NoValue && !K.isSpilled(V) && !K.Values[V].Location;
  }
  ValueID getHome(ValueID V);
  ValueID createStandIn(ValueID V);

  Kernel &K;
  std::vector<ValueID> Homes;
  /// Each evicted value of the sources, or of the results, and its stand-in.
  SmallVector<std::pair<ValueID, ValueID>> StandIns;
};

} // namespace

ValueID Evictor::getHome(ValueID V) {
  if (Homes[V] == NoValue)
    Homes[V] = K.createValue({ValueInfo::Spilled, K.Values[V].Channel});
  return Homes[V];
}

/// A value in the same channel of one of the last registers. The stand-ins for
/// a group are a group too.
ValueID Evictor::createStandIn(ValueID V) {
  ValueInfo Info = K.Values[V];
  unsigned Taken = 0;
  std::optional<unsigned> Group;
  for (auto [Other, StandIn] : StandIns) {
    const ValueInfo &Theirs = K.Values[StandIn];
    if (Info.Group && Info.Group == K.Values[Other].Group) {
      Info.Location = Theirs.Location;
      Group = Theirs.Group;
    }
    // Only a fetch or an export needs a group in one register.
    if (Theirs.Channel == Info.Channel || Theirs.Group || Info.Group)
      Taken |= 1 << (K.GPRLimit - 1 - *Theirs.Location);
  }
  if (Info.Group && !Group) {
    Group = K.Groups.size();
    K.Groups.push_back({NoValue, NoValue, NoValue, NoValue});
  }
  Info.Group = Group;
  Info.Location = Info.Location.value_or(K.GPRLimit - 1 - countr_one(Taken));
  ValueID StandIn = K.createValue(Info);
  if (Group)
    K.Groups[*Group][*Info.Channel] = StandIn;
  return StandIns.emplace_back(V, StandIn).second;
}

/// Takes one instruction, or a glued pair.
void Evictor::rewrite(MutableArrayRef<Inst> Together,
                      std::vector<Inst> &Output) {
  Inst &Last = Together.back();
  auto Prepare = [&](ValueID V) {
    // An ALU instruction takes each source from wherever it is.
    std::optional<unsigned> Group = K.Values[V].Group;
    if (Last.getUnit() == Unit::ALU)
      K.Values[V].Group.reset();
    ValueID StandIn = createStandIn(V);
    K.Values[V].Group = Group;
    return StandIn;
  };

  StandIns.clear();
  for (Inst &I : Together)
    for (Operand &Source : I.Sources) {
      if (!Source.isValue() || !isEvicted(Source.Number))
        continue;
      ValueID V = Source.Number;
      const auto *Known =
          find_if(StandIns, [&](auto Entry) { return Entry.first == V; });
      if (Known != StandIns.end()) {
        Source.Number = Known->second;
        continue;
      }
      Source.Number = Prepare(V);
      Output.push_back(makeReload(Source.Number, getHome(V), I.Loc));
    }

  StandIns.clear();
  for (ValueID &V : Last.Results)
    if (isEvicted(V))
      V = Prepare(V);
  append_range(Output, Together);
  for (auto [V, StandIn] : StandIns)
    Output.push_back(makeSpill(getHome(V), StandIn, Last.Loc));
}

void clover::evict(Kernel &K) {
  Evictor E(K);
  for (Block &B : K.Blocks) {
    std::vector<Inst> Old = std::exchange(B.Instructions, {});
    for (MutableArrayRef<Inst> Rest = Old; !Rest.empty();) {
      size_t Count = 1 + getFollowers(Rest).size();
      E.rewrite(Rest.take_front(Count), B.Instructions);
      Rest = Rest.drop_front(Count);
    }
  }
}
