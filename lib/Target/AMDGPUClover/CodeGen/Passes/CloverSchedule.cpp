//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// A list scheduler that forms bundles, and picks channels as it goes. It takes
/// the longest chains first, but looks only so far ahead, and falls back on the
/// block's own order as the registers fill.
//
//===----------------------------------------------------------------------===//

#include "AMDGPUClover/CodeGen/Analysis/CloverDependences.h"
#include "CloverBundleBuilder.h"
#include "CloverPasses.h"
#include "CloverPressure.h"
#include "llvm/ADT/DenseSet.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

class BlockScheduler {
public:
  BlockScheduler(Kernel &K, Block &B, PressureTracker &Pressure)
      : K(K), B(B), Pressure(Pressure), Nodes(findDependences(K, B)),
        IsPlaced(Nodes.size()),
        FetchesLeft(
            count_if(B.Instructions,
                     [](const Inst &I) { return I.getUnit() == Unit::Fetch; })),
        Window(FetchesLeft > 2 ? 256 : 96) {}
  void run();

private:
  using Members = SmallVector<unsigned, NumSlots>;

  Inst &at(unsigned N) { return B.Instructions[N]; }
  bool isLeader(unsigned N) {
    return N + 1 != Nodes.size() && at(N + 1).IsGlued;
  }
  void makeReady(unsigned N);
  void admit();
  void release(unsigned N, bool SameBundle);
  void take(unsigned N);
  void commit(unsigned N);
  template <typename Predicate> std::optional<unsigned> findReady(Predicate P);
  bool isTimeToFetch();
  std::optional<unsigned> chooseSingle();
  void placeSingle(unsigned N);
  bool readsTooSoon(const Inst &I) const;
  bool canJoin(unsigned N, const Members &Bundle);
  void forward(Inst &I) const;
  std::optional<unsigned> addWithPartner(unsigned N, BundleBuilder &Builder);
  Members fill(BundleBuilder &Builder);
  void startOver();
  void placeBundle();

  Kernel &K;
  Block &B;
  PressureTracker &Pressure;
  std::vector<DependenceNode> Nodes;
  std::vector<bool> IsPlaced;
  unsigned FetchesLeft;
  /// In instructions. It keeps the live values near those of the source order,
  /// but fetches are worth gathering from farther away.
  unsigned Window;
  unsigned Oldest = 0;
  unsigned Admitted = 0;
  /// The most urgent first.
  std::vector<unsigned> Ready;
  /// In Order, this stands for a bundle that does nothing.
  static constexpr unsigned Pause = ~0U;
  std::vector<unsigned> Order;
  /// How many more values may be made live ahead of their turn.
  int Room = 0;

  /// The bundles since the last place where a clause must end.
  std::optional<ClauseUsage> Clause;
  SmallVector<ValueID, NumSlots> Forwardable;
  /// The channel that the last bundle wrote through an index.
  std::optional<uint8_t> IndexedChannel;
  /// What must start the next bundle.
  SmallVector<unsigned, 2> Glued;
  /// The reads of LDS that have become part of another.
  SmallDenseSet<unsigned> Absorbed;
};

} // namespace

void BlockScheduler::makeReady(unsigned N) {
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
      makeReady(Admitted - 1);
  Room = Pressure.getRoom(Oldest, Admitted);
}

void BlockScheduler::release(unsigned N, bool SameBundle) {
  for (auto [To, AllowsSameBundle] : Nodes[N].Successors)
    if (AllowsSameBundle == SameBundle && --Nodes[To].Predecessors == 0 &&
        To < Admitted)
      makeReady(To);
}

void BlockScheduler::take(unsigned N) {
  erase(Ready, N);
  IsPlaced[N] = true;
  Room -= std::max(Pressure.getGrowth(N), 0);
  release(N, /*SameBundle=*/true);
}

void BlockScheduler::commit(unsigned N) {
  const Inst &I = at(N);
  for (ValueID V : I.definedValues())
    if (I.Op == Opcode::Spill)
      K.Values[V].Channel = K.getChannel(I.Sources[0].Number);
    else if (!K.Values[V].Channel)
      K.Values[V].Channel = Pressure.rankChannels()[0];
  Order.push_back(N);
  Pressure.place(N);
  release(N, /*SameBundle=*/false);
}

template <typename Predicate>
std::optional<unsigned> BlockScheduler::findReady(Predicate P) {
  for (unsigned N : Ready)
    if (P(N) && (N == Oldest || Room >= int(NumChannels) ||
                 Pressure.getGrowth(N + isLeader(N)) <= std::max(Room, 0)))
      return N;
  return std::nullopt;
}

/// A wavefront waits as long for a few fetches as for many, and does nothing
/// else meanwhile. So they wait for each other while there is other work.
bool BlockScheduler::isTimeToFetch() {
  if (!Clause && !Order.empty())
    return true;
  if (findReady([&](unsigned N) { return Nodes[N].LeadsToFetch; }))
    return false;
  unsigned Fitting = 0, Others = 0;
  int Left = Room;
  for (unsigned N : Ready)
    if (at(N).getUnit() == Unit::Fetch) {
      Left -= std::max(Pressure.getGrowth(N), 0);
      if (Left >= 0)
        ++Fitting;
    } else if (at(N).getUnit() == Unit::ALU) {
      ++Others;
    }
  return Fitting >= std::min(FetchesLeft, MaxFetchesInClause / 2) ||
         Others < NumChannels ||
         !findReady([&](unsigned N) { return at(N).getUnit() == Unit::ALU; });
}

/// Exports go when nothing else can: that makes few clauses, with much to
/// choose from in each.
std::optional<unsigned> BlockScheduler::chooseSingle() {
  auto On = [&](Unit U) {
    return findReady([&](unsigned N) { return at(N).getUnit() == U; });
  };
  if (auto N = findReady([&](unsigned N) { return at(N).isTransparent(); }))
    return N;
  if (auto N = On(Unit::Fetch); N && isTimeToFetch())
    return N;
  if (Clause && On(Unit::ALU))
    return std::nullopt;
  if (auto N = On(Unit::Export))
    return N;
  return On(Unit::None);
}

void BlockScheduler::placeSingle(unsigned N) {
  take(N);
  commit(N);
  FetchesLeft -= at(N).getUnit() == Unit::Fetch;
  if (!at(N).isTransparent()) {
    Clause.reset();
    IndexedChannel.reset();
  }
  erase_if(Forwardable,
           [&](ValueID V) { return is_contained(at(N).Results, V); });
}

/// The chip does not notice that a read is of what the last bundle wrote
/// through an index (Evergreen manual, section 4.11). The code does not show
/// where an array ends, so no register of that channel is read.
bool BlockScheduler::readsTooSoon(const Inst &I) const {
  if (!IndexedChannel)
    return false;
  if (I.Op == Opcode::ReadIndexed)
    return I.Resource == *IndexedChannel;
  return any_of(I.usedValues(), [&](ValueID V) {
    return K.getChannel(V) == *IndexedChannel && !is_contained(Forwardable, V);
  });
}

/// The address register and the LDS queue serve one pair at a time.
bool BlockScheduler::canJoin(unsigned N, const Members &Bundle) {
  const Inst &I = at(N);
  if (I.getUnit() != Unit::ALU || (I.Op == Opcode::Barrier && !Bundle.empty()))
    return false;
  if (readsTooSoon(I))
    return false;
  if ((isLeader(N) || I.has(OpcodeInfo::LDS)) &&
      any_of(Bundle, [&](unsigned M) { return at(M).IsGlued || isLeader(M); }))
    return false;
  return !isLeader(N) || Clause->Size + (2 * MaxBundleSize) <= MaxALUClauseSize;
}

void BlockScheduler::forward(Inst &I) const {
  for (Operand &Source : I.Sources)
    Source.IsForwarded =
        Source.isValue() && is_contained(Forwardable, Source.Number);
}

/// Two reads of LDS can be one instruction. Returns the one that has become
/// part of \p N, or adds nothing to the bundle.
std::optional<unsigned> BlockScheduler::addWithPartner(unsigned N,
                                                       BundleBuilder &Builder) {
  auto IsPlainRead = [&](unsigned M) {
    return at(M).Op == Opcode::LDSRead && !at(M).IsVolatile;
  };
  if (!IsPlainRead(N))
    return std::nullopt;
  std::optional<uint8_t> Channel = K.getResultChannel(at(N + 1));
  std::optional<unsigned> Partner = findReady([&](unsigned M) {
    return M != N && IsPlainRead(M) && !readsTooSoon(at(M)) &&
           (!Channel || Channel != K.getResultChannel(at(M + 1)));
  });
  if (!Partner)
    return std::nullopt;
  Inst Single = at(N);
  at(N).Op = Opcode::LDSRead2;
  at(N).Sources.push_back(at(*Partner).Sources[0]);
  forward(at(N));
  if (!Builder.tryToAdd(at(N))) {
    at(N) = Single;
    return std::nullopt;
  }
  at(*Partner + 1).Sources[0].Kind = Operand::QueueB;
  Absorbed.insert(*Partner);
  return Partner;
}

BlockScheduler::Members BlockScheduler::fill(BundleBuilder &Builder) {
  Members Bundle;
  SmallVector<unsigned, 32> Refused;
  while (!Builder.isFull() && Refused.size() != Refused.capacity()) {
    std::optional<unsigned> Next;
    if (Bundle.size() < Glued.size())
      Next = Glued[Bundle.size()];
    else
      Next = findReady([&](unsigned N) {
        return canJoin(N, Bundle) && !is_contained(Refused, N);
      });
    if (!Next)
      break;
    forward(at(*Next));
    std::optional<unsigned> Partner = addWithPartner(*Next, Builder);
    if (!Partner && !Builder.tryToAdd(at(*Next))) {
      Refused.push_back(*Next);
      continue;
    }
    Bundle.push_back(*Next);
    take(*Next);
    if (Partner) {
      Bundle.push_back(*Partner);
      take(*Partner);
    }
  }
  Glued.clear();
  return Bundle;
}

/// Removes what has kept every instruction out of the next bundle.
void BlockScheduler::startOver() {
  Forwardable.clear();
  if (std::exchange(IndexedChannel, std::nullopt)) {
    Order.push_back(Pause);
    ++Clause->Size;
    return;
  }
  assert(Clause->Size != 0 && "any instruction fits into a new clause");
  Clause.emplace();
}

void BlockScheduler::placeBundle() {
  if (!Clause || Clause->Size + MaxBundleSize > MaxALUClauseSize) {
    Clause.emplace();
    Forwardable.clear();
  }
  SmallVector<uint8_t, NumChannels> Channels = Pressure.rankChannels();
  BundleBuilder Builder(K, *Clause, Channels);
  Members Bundle = fill(Builder);
  if (Bundle.empty())
    return startOver();
  Clause = Builder.finish();
  if (Clause->HasBarrier)
    Clause.reset();
  Forwardable.clear();
  IndexedChannel.reset();
  // The glued instruction is to come right after its leader.
  std::stable_partition(Bundle.begin(), Bundle.end(),
                        [&](unsigned N) { return !isLeader(N); });
  for (unsigned N : Bundle) {
    Inst &I = at(N);
    I.JoinsBundle = N != Bundle.front();
    commit(N);
    if (isLeader(N))
      Glued.push_back(N + 1);
    if (I.Op == Opcode::WriteIndexed && I.IsGlued)
      IndexedChannel = I.Resource;
    if (!I.has(OpcodeInfo::Double) && I.getFirstResult() != NoValue)
      Forwardable.push_back(I.Results[0]);
  }
}

void BlockScheduler::run() {
  for (admit(); Oldest != Nodes.size(); admit()) {
    if (std::optional<unsigned> Next =
            Glued.empty() ? chooseSingle() : std::nullopt)
      placeSingle(*Next);
    else
      placeBundle();
  }

  std::vector<Inst> Scheduled;
  Scheduled.reserve(Order.size());
  for (unsigned N : Order)
    if (N == Pause)
      Scheduled.push_back(
          Inst::copy(NoValue, Operand::literal(0), Scheduled.back().Loc));
    else if (!Absorbed.contains(N))
      Scheduled.push_back(std::move(at(N)));
  B.Instructions = std::move(Scheduled);
}

void clover::schedule(Kernel &K) {
  PressureTracker Pressure(K);
  for (auto [Index, B] : enumerate(K.Blocks)) {
    Pressure.enterBlock(Index);
    BlockScheduler(K, B, Pressure).run();
  }
}
