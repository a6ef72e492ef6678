//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Gives values the channels and the groups that their instructions demand,
/// then joins those that a copy connects.
//
//===----------------------------------------------------------------------===//

#include "CloverLiveness.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

class Constrainer {
public:
  explicit Constrainer(KernelCode &K);
  void run();

private:
  void copyOut(Operand &Source, const Inst &User);
  void shareAddress(Operand &Source, const Inst &User);
  unsigned createGroup();
  void join(ValueID V, unsigned Group, unsigned Channel);
  void pin(Operand &Source, unsigned Channel, const Inst &User,
           bool AtAnyPrice = false);
  void gather(MutableArrayRef<Operand> Sources, const Inst &User);
  void limitConstants(Inst &I);
  void constrainResults(const Inst &I);
  void constrainSources(Inst &I);

  KernelCode &K;
  /// Whether a value has one use, and is not the result of a phi.
  std::vector<bool> IsBrief;
  std::vector<Inst> Output;
  /// The block's last address that was not a value, and its copy.
  Operand LastAddress, LastAddressCopy;
};

class Coalescer {
public:
  explicit Coalescer(KernelCode &K)
      : K(K), Ranges(Liveness(K, /*IsScheduled=*/false).Ranges),
        Classes(K.Values.size()) {}
  /// The copies that the constrainer chose to make stay.
  void run(ValueID FirstConstraintCopy);

private:
  void tryToJoin(ValueID A, ValueID B);

  KernelCode &K;
  std::vector<LiveRange> Ranges;
  IntEqClasses Classes;
};

} // namespace

Constrainer::Constrainer(KernelCode &K) : K(K) {
  std::vector<unsigned> Uses(K.Values.size());
  for (const Block &B : K.Blocks)
    for (const Inst &I : B.Instructions) {
      for (const Operand &Source : I.Sources)
        if (Source.isValue())
          ++Uses[Source.Number];
      if (I.isCopy())
        ++Uses[I.Results[0]];
    }
  for (unsigned Count : Uses)
    IsBrief.push_back(Count == 1);
}

/// The modifiers stay with the use.
void Constrainer::copyOut(Operand &Source, const Inst &User) {
  ValueID V = K.createValue();
  IsBrief.push_back(true);
  Output.push_back(
      Inst::copy(V, {Source.Kind, Source.Number, Source.Symbol}, User.Loc));
  Source = {Operand::Value, V, nullptr, Source.Negate, Source.Absolute};
}

/// Fetches through one parameter mostly differ in their offsets alone.
void Constrainer::shareAddress(Operand &Source, const Inst &User) {
  if (LastAddressCopy.isValue() && Source.hasSameSource(LastAddress)) {
    Source = LastAddressCopy;
    return;
  }
  LastAddress = Source;
  copyOut(Source, User);
  LastAddressCopy = Source;
}

unsigned Constrainer::createGroup() {
  K.Groups.push_back({NoValue, NoValue, NoValue, NoValue});
  return K.Groups.size() - 1;
}

void Constrainer::join(ValueID V, unsigned Group, unsigned Channel) {
  K.Values[V].Channel = Channel;
  K.Values[V].Group = Group;
  K.Groups[Group][Channel] = V;
}

/// If long-lived values all went to one channel, the other slots would idle.
void Constrainer::pin(Operand &Source, unsigned Channel, const Inst &User,
                      bool AtAnyPrice) {
  std::optional<uint8_t> Present =
      Source.isValue() ? K.Values[Source.Number].Channel : std::nullopt;
  if (Present == Channel)
    return;
  if (!Source.isValue() || Present || !(AtAnyPrice || IsBrief[Source.Number]))
    copyOut(Source, User);
  K.Values[Source.Number].Channel = Channel;
}

void Constrainer::gather(MutableArrayRef<Operand> Sources, const Inst &User) {
  auto IsDefined = [](const Operand &Source) {
    return Source.Kind != Operand::Undefined;
  };
  if (none_of(drop_begin(Sources), IsDefined))
    return pin(Sources[0], 0, User);

  auto Suits = [&](unsigned Group) {
    for (auto [Source, Member] : zip(Sources, K.Groups[Group]))
      if (IsDefined(Source) && Member != NoValue &&
          !Source.hasSameSource(Operand::value(Member)))
        return false;
    return true;
  };
  std::optional<unsigned> Group;
  for (const Operand &Source : Sources)
    if (std::optional<unsigned> Own =
            Source.isValue() ? K.Values[Source.Number].Group : std::nullopt)
      if (!Group && Suits(*Own))
        Group = Own;
  if (!Group)
    Group = createGroup();

  for (auto [Channel, Source] : enumerate(Sources)) {
    if (!IsDefined(Source) || K.Groups[*Group][Channel] != NoValue)
      continue;
    const ValueInfo *Info =
        Source.isValue() ? &K.Values[Source.Number] : nullptr;
    if (!Info || Info->Group || Info->GPR ||
        Info->Channel.value_or(Channel) != Channel)
      copyOut(Source, User);
    join(Source.Number, *Group, Channel);
  }
}

/// A bundle has room for four literals and two pairs of parameters.
void Constrainer::limitConstants(Inst &I) {
  SmallVector<uint32_t, 2> Pairs;
  unsigned Literals = 0;
  for (Operand &Source : I.Sources) {
    if (Source.Kind == Operand::Parameter &&
        !is_contained(Pairs, Source.Number / 2)) {
      if (Pairs.size() == 2 || I.Op.Kind == Operation::WriteIndexed)
        copyOut(Source, I);
      else
        Pairs.push_back(Source.Number / 2);
    }
    if (Source.needsLiteral() && ++Literals > 4)
      copyOut(Source, I);
  }
}

void Constrainer::constrainResults(const Inst &I) {
  auto IsNeeded = [](ValueID V) { return V != NoValue; };
  std::optional<unsigned> Group;
  if (I.Kind == Inst::Fetch && count_if(I.Results, IsNeeded) > 1)
    Group = createGroup();
  for (auto [Channel, V] : enumerate(I.Results)) {
    if (IsNeeded(V) && Group)
      join(V, *Group, Channel);
    else if (IsNeeded(V) && I.isDouble())
      K.Values[V].Channel = Channel;
  }
}

void Constrainer::constrainSources(Inst &I) {
  MutableArrayRef<Operand> Sources = I.Sources;
  bool IsDirect = !Sources.empty() && Sources[0].Kind == Operand::Literal &&
                  !Sources[0].Symbol;
  switch (I.Op.Kind) {
  case Operation::Fetch:
  case Operation::ReadScratch:
    if (!Sources[0].isValue() &&
        !(IsDirect && I.Op.Kind == Operation::ReadScratch))
      shareAddress(Sources[0], I);
    return;
  case Operation::Texture:
    return gather(Sources, I);
  case Operation::RAT:
    gather(Sources.take_front(I.Op.Offset), I);
    return gather(Sources.drop_front(I.Op.Offset), I);
  case Operation::WriteScratch:
    if (!IsDirect)
      pin(Sources[0], 0, I);
    return gather(Sources.drop_front(), I);
  default:
    limitConstants(I);
    // With the halves apart, three doubles never exceed a channel's read ports.
    if (I.isDouble() && I.Op.Kind != Operation::ToDouble)
      for (auto [N, Source] : enumerate(Sources))
        if (Source.isValue())
          pin(Source, N % 2, I, /*AtAnyPrice=*/true);
  }
}

void Constrainer::run() {
  // A result's demands cannot give way, so they come first.
  for (const Block &B : K.Blocks)
    for (const Inst &I : B.Instructions)
      constrainResults(I);
  for (Block &B : K.Blocks) {
    for (Inst &I : B.Instructions) {
      constrainSources(I);
      Output.push_back(std::move(I));
    }
    B.Instructions = std::exchange(Output, {});
    LastAddressCopy = {};
  }
}

/// Returns the union of two ranges, unless they interfere.
static std::optional<LiveRange> unite(const LiveRange &A, const LiveRange &B) {
  LiveRange Both;
  std::merge(A.begin(), A.end(), B.begin(), B.end(), std::back_inserter(Both));
  LiveRange United;
  for (const Segment &S : Both) {
    if (United.empty() || United.back().End <= S.Start)
      United.push_back(S);
    else if (United.back().Origin == S.Origin)
      United.back().End = std::max(United.back().End, S.End);
    else
      return std::nullopt;
  }
  return United;
}

void Coalescer::tryToJoin(ValueID A, ValueID B) {
  ValueInfo X = K.Values[A];
  ValueInfo Y = K.Values[B];
  if (A == B || (X.Channel && Y.Channel && X.Channel != Y.Channel) ||
      ((X.GPR || Y.GPR) && (X.GPR || X.Group) && (Y.GPR || Y.Group)))
    return;

  // Two groups become one, channel by channel.
  SmallVector<std::pair<ValueID, ValueID>, NumChannels> Pairs = {{A, B}};
  bool JoinsGroups = X.Group && Y.Group;
  for (unsigned Channel = 0; JoinsGroups && Channel != NumChannels; ++Channel)
    if (ValueID First = K.Groups[*X.Group][Channel],
        Second = K.Groups[*Y.Group][Channel];
        Channel != X.Channel && First != NoValue && Second != NoValue)
      Pairs.emplace_back(First, Second);
  SmallVector<LiveRange, NumChannels> United;
  for (auto [First, Second] : Pairs) {
    std::optional<LiveRange> Range = unite(Ranges[First], Ranges[Second]);
    if (!Range)
      return;
    United.push_back(std::move(*Range));
  }

  for (auto [Pair, Range] : zip(Pairs, United))
    Ranges[Classes.join(Pair.first, Pair.second)] = std::move(Range);
  ValueInfo &Joined = K.Values[Classes.findLeader(A)];
  Joined = {X.Channel ? X.Channel : Y.Channel, X.Group ? X.Group : Y.Group,
            X.GPR ? X.GPR : Y.GPR};
  std::optional<unsigned> Group = Joined.Group;
  for (unsigned Channel = 0; Group && Channel != NumChannels; ++Channel) {
    ValueID &Member = K.Groups[*Group][Channel];
    if (Member == NoValue && JoinsGroups)
      Member = K.Groups[*Y.Group][Channel];
    if (Member != NoValue)
      K.Values[Member = Classes.findLeader(Member)].Group = Group;
  }
}

void Coalescer::run(ValueID FirstConstraintCopy) {
  std::vector<std::pair<unsigned, const Inst *>> Copies;
  for (const Block &B : K.Blocks)
    for (const Inst &I : B.Instructions)
      if (I.isCopy() && I.Results[0] < FirstConstraintCopy)
        Copies.emplace_back(B.LoopDepth, &I);
  stable_sort(Copies, [](auto &A, auto &B) { return A.first > B.first; });
  for (auto [Depth, Copy] : Copies)
    tryToJoin(Classes.findLeader(Copy->Results[0]),
              Classes.findLeader(Copy->Sources[0].Number));

  for (Block &B : K.Blocks) {
    for (Inst &I : B.Instructions) {
      for (ValueID &V : I.Results)
        V = V == NoValue ? V : Classes.findLeader(V);
      for (Operand &Source : I.Sources)
        if (Source.isValue())
          Source.Number = Classes.findLeader(Source.Number);
    }
    erase_if(B.Instructions, [](const Inst &I) {
      return I.isCopy() && I.Results[0] == I.Sources[0].Number;
    });
  }
}

void clover::constrainAndCoalesce(KernelCode &K) {
  ValueID FirstConstraintCopy = K.Values.size();
  Constrainer(K).run();
  Coalescer(K).run(FirstConstraintCopy);
}
