//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// A list scheduler that forms bundles and clauses, and picks channels as it
/// goes. It takes the longest chains first, but looks only so far ahead, which
/// keeps the number of live values near that of the source order.
//
//===----------------------------------------------------------------------===//

#include "CloverBundle.h"
#include "CloverDependences.h"
#include "CloverLiveness.h"
#include "MCTargetDesc/R600MCTargetDesc.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

class BlockScheduler {
public:
  BlockScheduler(KernelCode &K, Block &B, unsigned Window, unsigned &Clause)
      : K(K), B(B), Nodes(findDependences(K, B)), IsPlaced(Nodes.size()),
        Window(Window), Clause(Clause) {}

  /// Counts the registers that each channel has in use as the block starts.
  void trackPressure(const Liveness &Live, unsigned Index,
                     ArrayRef<ValueID> LiveIn);
  void run();

private:
  Inst &at(unsigned N) { return B.Instructions[N]; }
  std::array<uint8_t, NumChannels> rankChannels() const;
  void admit();
  void release(unsigned N, bool SameBundle);
  void commit(unsigned N);
  std::optional<unsigned>
  findReady(function_ref<bool(unsigned)> Predicate) const;
  void placeAlone(unsigned N);
  void startClause();
  bool canJoin(const Inst &I, bool StartsPair, ArrayRef<unsigned> Members);
  SmallVector<unsigned, NumSlots> fill(BundleBuilder &Bundle);
  void placeBundle();

  KernelCode &K;
  Block &B;
  std::vector<DependenceNode> Nodes;
  std::vector<bool> IsPlaced;
  unsigned Window;
  unsigned Oldest = 0;
  unsigned Admitted = 0;
  /// The most urgent first.
  std::vector<unsigned> Ready;
  std::vector<unsigned> Order;
  unsigned Step = 0;

  std::array<int, NumChannels> Pressure = {};
  DenseMap<ValueID, unsigned> ReadsLeft;
  DenseMap<ValueID, bool> IsCounted;

  // The open ALU clause.
  unsigned &Clause;
  std::optional<unsigned> ClauseSize;
  Windows Locked;
  SmallVector<std::pair<ValueID, uint8_t>, NumSlots> Forwardable;
  std::optional<unsigned> Glued;
};

} // namespace

constexpr unsigned MaxClauseSize = 128;
constexpr unsigned MaxBundleSize = NumSlots + 2;

void BlockScheduler::trackPressure(const Liveness &Live, unsigned Index,
                                   ArrayRef<ValueID> LiveIn) {
  copy(K.IndexedGPRs, Pressure.begin());
  for (ValueID V : LiveIn) {
    ++Pressure[K.Values[V].Channel.value_or(0)];
    IsCounted[V] = true;
  }
  // A value that outlives the block has a read that never comes.
  for (const Inst &I : B.Instructions)
    for (const Operand &Source : I.Sources)
      if (Source.isValue())
        ++ReadsLeft
              .try_emplace(
                  Source.Number,
                  Live.isLiveAt(Source.Number, Live.BlockStarts[Index + 1] - 1))
              .first->second;
}

std::array<uint8_t, NumChannels> BlockScheduler::rankChannels() const {
  // Stores, LDS and doubles all need x, so it comes last among equals.
  std::array<uint8_t, NumChannels> Channels = {3, 2, 1, 0};
  stable_sort(Channels,
              [&](uint8_t X, uint8_t Y) { return Pressure[X] < Pressure[Y]; });
  return Channels;
}

static void insertReady(std::vector<unsigned> &Ready,
                        ArrayRef<DependenceNode> Nodes, unsigned N) {
  Ready.insert(upper_bound(Ready, N,
                           [&](unsigned X, unsigned Y) {
                             return std::pair(Nodes[Y].Height, X) <
                                    std::pair(Nodes[X].Height, Y);
                           }),
               N);
}

void BlockScheduler::admit() {
  while (Oldest != Nodes.size() && IsPlaced[Oldest])
    ++Oldest;
  while (Admitted != Nodes.size() &&
         (Admitted < Oldest + Window || at(Admitted).IsGlued))
    if (Nodes[Admitted++].Predecessors == 0)
      insertReady(Ready, Nodes, Admitted - 1);
}

void BlockScheduler::release(unsigned N, bool SameBundle) {
  for (auto [To, AllowsSameBundle] : Nodes[N].Successors)
    if (AllowsSameBundle == SameBundle && --Nodes[To].Predecessors == 0 &&
        To < Admitted)
      insertReady(Ready, Nodes, To);
}

void BlockScheduler::commit(unsigned N) {
  Inst &I = at(N);
  I.Step = Step;
  I.Clause = I.isInALUClause() ? Clause : 0;
  Order.push_back(N);
  for (const Operand &Source : I.Sources)
    if (Source.isValue() && --ReadsLeft[Source.Number] == 0 &&
        std::exchange(IsCounted[Source.Number], false))
      --Pressure[K.Values[Source.Number].Channel.value_or(0)];
  for (ValueID V : I.Results) {
    if (V == NoValue)
      continue;
    std::optional<uint8_t> &Channel = K.Values[V].Channel;
    Channel = Channel.value_or(rankChannels()[0]);
    Pressure[*Channel] += !std::exchange(IsCounted[V], true);
  }
  release(N, /*SameBundle=*/false);
}

std::optional<unsigned>
BlockScheduler::findReady(function_ref<bool(unsigned)> Predicate) const {
  auto Found = find_if(Ready, Predicate);
  return Found == Ready.end() ? std::nullopt : std::optional(*Found);
}

void BlockScheduler::placeAlone(unsigned N) {
  erase(Ready, N);
  IsPlaced[N] = true;
  ++Step;
  release(N, /*SameBundle=*/true);
  commit(N);
  // A Define has no code, so the clause goes on, but its value is a new one.
  if (at(N).Kind != Inst::Define)
    ClauseSize.reset();
  erase_if(Forwardable, [&](auto Entry) {
    return is_contained(at(N).Results, Entry.first);
  });
}

void BlockScheduler::startClause() {
  ++Clause;
  ClauseSize = 0;
  Locked.clear();
  Forwardable.clear();
}

/// The address register and the LDS queue serve one pair at a time.
bool BlockScheduler::canJoin(const Inst &I, bool StartsPair,
                             ArrayRef<unsigned> Members) {
  auto IsPaired = [&](unsigned N) {
    return at(N).IsGlued || (N + 1 != Nodes.size() && at(N + 1).IsGlued);
  };
  if (!I.isInALUClause() ||
      (!Members.empty() &&
       (I.Kind == Inst::Barrier || at(Members[0]).Kind == Inst::Barrier)))
    return false;
  if ((StartsPair || K.isLDS(I)) && any_of(Members, IsPaired))
    return false;
  return !StartsPair ||
         ClauseSize.value_or(0) + (2 * MaxBundleSize) <= MaxClauseSize;
}

SmallVector<unsigned, NumSlots> BlockScheduler::fill(BundleBuilder &Bundle) {
  SmallVector<unsigned, NumSlots> Members;
  SmallVector<unsigned, 32> Refused;
  while (!Bundle.isFull()) {
    std::optional<unsigned> Next = std::exchange(Glued, std::nullopt);
    if (!Next)
      Next = findReady([&](unsigned N) {
        return canJoin(at(N), N + 1 != Nodes.size() && at(N + 1).IsGlued,
                       Members) &&
               !is_contained(Refused, N);
      });
    if (!Next || Refused.size() == Refused.capacity())
      break;
    for (Operand &Source : at(*Next).Sources) {
      Source.Forwarded.reset();
      for (auto [V, Slot] : Forwardable)
        if (Source.hasSameSource(Operand::value(V)))
          Source.Forwarded = Slot;
    }
    if (!Bundle.tryToAdd(at(*Next))) {
      Refused.push_back(*Next);
      continue;
    }
    Members.push_back(*Next);
    erase(Ready, *Next);
    IsPlaced[*Next] = true;
    release(*Next, /*SameBundle=*/true);
  }
  return Members;
}

void BlockScheduler::placeBundle() {
  if (!ClauseSize || *ClauseSize + MaxBundleSize > MaxClauseSize)
    startClause();
  BundleBuilder Bundle(K, Locked, rankChannels());
  if (fill(Bundle).empty()) {
    assert(ClauseSize != 0 && "any instruction fits into a new clause");
    return startClause();
  }

  ++Step;
  Locked = Bundle.getWindows();
  ClauseSize = ClauseSize.value_or(0) + Bundle.getSize();
  Forwardable.clear();
  for (Inst *I : Bundle.finish()) {
    unsigned N = I - B.Instructions.data();
    commit(N);
    if (N + 1 != Nodes.size() && at(N + 1).IsGlued)
      Glued = N + 1;
    if (!I->isDouble() && !I->Results.empty() && I->Results[0] != NoValue)
      Forwardable.emplace_back(I->Results[0],
                               I->SlotCount == 1 ? I->FirstSlot : I->Channel);
  }
}

void BlockScheduler::run() {
  auto OfKind = [&](Inst::KindType Kind) {
    return findReady([&](unsigned N) { return at(N).Kind == Kind; });
  };
  auto HasALU = [&](bool ForFetch) {
    return findReady([&](unsigned N) {
      return at(N).isInALUClause() && (!ForFetch || Nodes[N].LeadsToFetch);
    });
  };
  for (admit(); Oldest != Nodes.size(); admit()) {
    // Fetches go as soon as their addresses are known, and exports when nothing
    // else can: that makes few clauses, with much to choose from in each.
    std::optional<unsigned> Next = Glued ? std::nullopt : OfKind(Inst::Define);
    if (!Next && !Glued && (!ClauseSize || !HasALU(/*ForFetch=*/true)))
      Next = ClauseSize || Step != 0 || !HasALU(/*ForFetch=*/true)
                 ? OfKind(Inst::Fetch)
                 : std::nullopt;
    if (!Next && !Glued && (!ClauseSize || !HasALU(/*ForFetch=*/false)))
      Next = findReady([&](unsigned N) {
        return at(N).Kind == Inst::Export || at(N).Kind == Inst::Wait;
      });
    if (Next)
      placeAlone(*Next);
    else
      placeBundle();
  }

  std::vector<Inst> Scheduled;
  Scheduled.reserve(Order.size());
  for (unsigned N : Order)
    Scheduled.push_back(std::move(at(N)));
  B.Instructions = std::move(Scheduled);
}

/// A read of LDS leaves its result in a queue, and an index goes through the
/// address register. Both take a second instruction, in the next bundle.
static void splitPairs(const KernelCode &K, Block &B) {
  for (Inst &I : std::exchange(B.Instructions, {})) {
    if (K.isLDS(I) && !I.Results.empty()) {
      Inst Pop = Inst::copy(I.Results.pop_back_val(),
                            {Operand::Special, R600::OQAP}, I.Loc);
      B.Instructions.push_back(std::exchange(I, Pop));
      I.IsGlued = true;
    } else if (I.isIndexed()) {
      Operand Index = I.Sources.front();
      I.Sources.erase(I.Sources.begin());
      I.IsGlued = Index.Kind != Operand::Literal || Index.Number >= I.Op.Mode;
      I.Op.Offset = I.IsGlued ? 0 : Index.Number;
      if (I.IsGlued)
        B.Instructions.push_back(
            {Inst::ALU, R600::MOVA_INT_eg, {}, {Index}, I.Loc});
    }
    B.Instructions.push_back(std::move(I));
  }
}

void clover::schedule(KernelCode &K, unsigned Window) {
  Liveness Live(K, /*IsScheduled=*/false);
  std::vector<std::vector<ValueID>> LiveIn(K.Blocks.size());
  for (auto [V, Range] : enumerate(Live.Ranges))
    for (const Segment &S : Range)
      for (auto Start = lower_bound(Live.BlockStarts, S.Start); *Start < S.End;
           ++Start)
        LiveIn[Start - Live.BlockStarts.begin()].push_back(V);

  unsigned Clause = 0;
  for (auto [Index, B] : enumerate(K.Blocks)) {
    splitPairs(K, B);
    BlockScheduler Scheduler(K, B, Window, Clause);
    Scheduler.trackPressure(Live, Index, LiveIn[Index]);
    Scheduler.run();
  }
}
