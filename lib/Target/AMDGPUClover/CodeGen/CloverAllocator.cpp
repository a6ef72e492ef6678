//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Gives each value, or each group, the lowest register that is free in its
/// channels.
//
//===----------------------------------------------------------------------===//

#include "CloverLiveness.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

using namespace llvm;
using namespace llvm::clover;

namespace {

class Allocator {
public:
  explicit Allocator(KernelCode &K) : K(K), Live(K, /*IsScheduled=*/true) {}
  bool run();

private:
  using Unit = SmallVector<ValueID, NumChannels>;

  std::map<unsigned, unsigned> &occupancy(ValueID V, unsigned GPR) {
    return Occupied[GPR][K.Values[V].Channel.value_or(0)];
  }
  void dropUnreadWrites();
  bool staysInClauses(ValueID V) const;
  bool isFree(ValueID V, unsigned GPR);
  bool assign(const Unit &Values, unsigned First, unsigned End);

  KernelCode &K;
  Liveness Live;
  /// The ALU clause of each step, or 0.
  std::vector<unsigned> Clauses;
  /// By register and channel: the end of each segment, by its start.
  std::map<unsigned, unsigned> Occupied[DiscardGPR][NumChannels];
};

} // namespace

/// A result that only the next bundle reads needs no register. An instruction
/// with three sources always writes, though, and the trans slot must not write
/// to the same place as another.
void Allocator::dropUnreadWrites() {
  Clauses.resize(Live.BlockStarts.back() / 2);
  for (Block &B : K.Blocks)
    for (Inst &I : B.Instructions) {
      Clauses[I.Step] = I.Clause;
      if (I.Kind != Inst::ALU ||
          (I.Sources.size() == 3 && I.FirstSlot == TransSlot) || I.isDouble() ||
          I.Results.empty() || I.Results[0] == NoValue ||
          Live.isLiveAt(I.Results[0], (2 * I.Step) + 2))
        continue;
      erase_if(Live.Ranges[I.Results[0]],
               [&](const Segment &S) { return S.Start == (2 * I.Step) + 1; });
      I.Results[0] = NoValue;
    }
}

bool Allocator::staysInClauses(ValueID V) const {
  return all_of(Live.Ranges[V], [&](const Segment &S) {
    return Clauses[S.Start / 2] != 0 &&
           Clauses[S.Start / 2] == Clauses[(S.End - 1) / 2];
  });
}

bool Allocator::isFree(ValueID V, unsigned GPR) {
  const std::map<unsigned, unsigned> &Taken = occupancy(V, GPR);
  return none_of(Live.Ranges[V], [&](const Segment &S) {
    auto After = Taken.lower_bound(S.End);
    return After != Taken.begin() && std::prev(After)->second > S.Start;
  });
}

bool Allocator::assign(const Unit &Values, unsigned First, unsigned End) {
  for (unsigned GPR = First; GPR != End; ++GPR) {
    if (!all_of(Values, [&](ValueID V) { return isFree(V, GPR); }))
      continue;
    for (ValueID V : Values) {
      K.Values[V].GPR = GPR;
      for (const Segment &S : Live.Ranges[V])
        occupancy(V, GPR)[S.Start] = S.End;
    }
    return true;
  }
  return false;
}

bool Allocator::run() {
  dropUnreadWrites();
  for (auto [Channel, Count] : enumerate(K.IndexedGPRs))
    for (unsigned N = 0; N != Count; ++N)
      Occupied[FirstIndexedGPR + N][Channel][0] = UINT_MAX;

  // Those with the least choice go first, and equals in the order of the code.
  std::vector<std::tuple<unsigned, unsigned, Unit>> Units;
  std::vector<bool> HasUnit(K.Groups.size());
  for (auto [V, Info] : enumerate(K.Values)) {
    if (Live.Ranges[V].empty() || (Info.Group && HasUnit[*Info.Group]))
      continue;
    Unit Values = {ValueID(V)};
    if (Info.Group) {
      HasUnit[*Info.Group] = true;
      Values.assign(K.Groups[*Info.Group].begin(), K.Groups[*Info.Group].end());
      erase(Values, NoValue);
    }
    Units.emplace_back(Info.GPR     ? 0
                       : Info.Group ? 1
                                    : 2,
                       Live.Ranges[V].front().Start, Values);
  }
  sort(Units);

  return all_of(Units, [&](const auto &Entry) {
    const Unit &Values = std::get<Unit>(Entry);
    if (std::optional<unsigned> Fixed = K.Values[Values[0]].GPR)
      return assign(Values, *Fixed, *Fixed + 1);
    return (Values.size() == 1 && staysInClauses(Values[0]) &&
            assign(Values, NumGPRs, DiscardGPR)) ||
           assign(Values, 0, NumGPRs);
  });
}

bool clover::allocateRegisters(KernelCode &K) {
  return std::make_unique<Allocator>(K)->run();
}
