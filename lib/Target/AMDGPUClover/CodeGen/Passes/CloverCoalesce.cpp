//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Joins the values that a copy connects, those in the deepest loops first.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/CodeGen/Analysis/CloverLiveness.h"
#include "CloverPasses.h"
#include "llvm/ADT/IntEqClasses.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

class Coalescer {
public:
  explicit Coalescer(Kernel &K)
      : K(K), Ranges(Liveness(K).Ranges), Classes(K.Values.size()) {}
  void run();

private:
  /// Shortens the way for the next time, which IntEqClasses does not.
  ValueID findLeader(ValueID V) {
    return Classes.join(V, Classes.findLeader(V));
  }
  void tryToJoin(ValueID A, ValueID B);

  Kernel &K;
  std::vector<LiveRange> Ranges;
  IntEqClasses Classes;
};

} // namespace

/// The segments of \p Range that overlap \p S.
static iterator_range<Segment *> findOverlaps(LiveRange &Range,
                                              const Segment &S) {
  return {partition_point(Range, [&](Segment &R) { return R.End <= S.Start; }),
          partition_point(Range, [&](Segment &R) { return R.Start < S.End; })};
}

// Both take time by the shorter range, as a web of phis can grow long.

static bool interfere(LiveRange &A, LiveRange &B) {
  if (A.size() < B.size())
    return interfere(B, A);
  return any_of(B, [&](const Segment &S) {
    return any_of(findOverlaps(A, S), [&](const Segment &Other) {
      return Other.Origin != S.Origin;
    });
  });
}

static LiveRange unite(LiveRange A, LiveRange B) {
  if (A.size() < B.size())
    A.swap(B);
  for (Segment S : B) {
    iterator_range<Segment *> Overlaps = findOverlaps(A, S);
    for (const Segment &Other : Overlaps)
      S = {std::min(S.Start, Other.Start), std::max(S.End, Other.End),
           S.Origin};
    A.insert(A.erase(Overlaps.begin(), Overlaps.end()), S);
  }
  return A;
}

static bool haveCompatiblePlaces(const ValueInfo &X, const ValueInfo &Y) {
  return X.Kind == ValueInfo::Ordinary && Y.Kind == ValueInfo::Ordinary &&
         (!X.Channel || !Y.Channel || X.Channel == Y.Channel) &&
         !(X.Location && (Y.Location || Y.Group)) && !(Y.Location && X.Group);
}

void Coalescer::tryToJoin(ValueID A, ValueID B) {
  ValueInfo X = K.Values[A];
  ValueInfo Y = K.Values[B];
  if (A == B || !haveCompatiblePlaces(X, Y))
    return;

  // Two groups become one, channel by channel.
  SmallVector<std::pair<ValueID, ValueID>, NumChannels> Pairs = {{A, B}};
  bool JoinsGroups = X.Group && Y.Group;
  for (unsigned Channel = 0; JoinsGroups && Channel != NumChannels; ++Channel)
    if (ValueID First = K.Groups[*X.Group][Channel],
        Second = K.Groups[*Y.Group][Channel];
        Channel != X.Channel && First != NoValue && Second != NoValue)
      Pairs.emplace_back(First, Second);
  for (auto [First, Second] : Pairs)
    if (interfere(Ranges[First], Ranges[Second]))
      return;

  for (auto [First, Second] : Pairs) {
    LiveRange Both = unite(std::move(Ranges[First]), std::move(Ranges[Second]));
    Ranges[Classes.join(First, Second)] = std::move(Both);
  }
  std::optional<unsigned> Group = X.Group ? X.Group : Y.Group;
  K.Values[findLeader(A)] = {ValueInfo::Ordinary,
                             X.Channel ? X.Channel : Y.Channel, Group,
                             X.Location ? X.Location : Y.Location};
  for (unsigned Channel = 0; Group && Channel != NumChannels; ++Channel) {
    ValueID &Member = K.Groups[*Group][Channel];
    if (Member == NoValue && JoinsGroups)
      Member = K.Groups[*Y.Group][Channel];
    if (Member != NoValue)
      K.Values[Member = findLeader(Member)].Group = Group;
  }
}

void Coalescer::run() {
  std::vector<std::pair<unsigned, const Inst *>> Copies;
  for (auto [B, Depth] : zip(K.Blocks, K.getLoopDepths()))
    for (const Inst &I : B.Instructions)
      if (I.isCopy() && !I.IsDeliberate && I.Results[0] != NoValue)
        Copies.emplace_back(Depth, &I);
  stable_sort(Copies, [](auto &A, auto &B) { return A.first > B.first; });
  for (auto [Depth, Copy] : Copies)
    tryToJoin(findLeader(Copy->Results[0]),
              findLeader(Copy->Sources[0].Number));

  for (Block &B : K.Blocks) {
    for (Inst &I : B.Instructions) {
      for (ValueID &V : I.Results)
        V = V == NoValue ? V : findLeader(V);
      for (Operand &Source : I.Sources)
        if (Source.isValue())
          Source.Number = findLeader(Source.Number);
    }
    erase_if(B.Instructions, [](const Inst &I) {
      return I.isCopy() && I.Results[0] == I.Sources[0].Number;
    });
  }
}

void clover::coalesce(Kernel &K) { Coalescer(K).run(); }
