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
        Window(FetchesLeft > 2 ? 256 : 96) {
    for (unsigned N : seq(Nodes.size()))
      Followers.push_back(
          getFollowers(ArrayRef(B.Instructions).slice(N)).size());
  }
  void run();

private:
  using Members = SmallVector<unsigned, NumSlots>;

  Inst &at(unsigned N) { return B.Instructions[N]; }
  bool isLeader(unsigned N) const { return Followers[N] != 0; }
  int getGrowth(unsigned N) const;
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
  std::optional<unsigned> findOnlyReader(unsigned Pop);
  Inst readFromQueues(unsigned Reader);
  void foldPops(BundleBuilder Trial);
  Members fill(BundleBuilder &Builder);
  void startOver();
  void placeBundle();

  Kernel &K;
  Block &B;
  PressureTracker &Pressure;
  std::vector<DependenceNode> Nodes;
  /// How many instructions are glued to each.
  std::vector<uint8_t> Followers;
  std::vector<bool> IsPlaced;
  unsigned FetchesLeft;
  /// Since the last bundle.
  unsigned FetchesInRow = 0;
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
  /// The pops that have become operands of their readers.
  SmallDenseSet<unsigned> Folded;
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
        To < Admitted && !IsPlaced[To])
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

/// A leader commits the schedule to its followers' results.
int BlockScheduler::getGrowth(unsigned N) const {
  int Growth = isLeader(N) ? 0 : Pressure.getGrowth(N);
  for (unsigned Follower : seq(N + 1, N + 1 + Followers[N]))
    Growth += Pressure.getGrowth(Follower);
  return Growth;
}

template <typename Predicate>
std::optional<unsigned> BlockScheduler::findReady(Predicate P) {
  for (unsigned N : Ready)
    if (P(N) && (N == Oldest || Room >= int(NumChannels) ||
                 getGrowth(N) <= std::max(Room, 0)))
      return N;
  return std::nullopt;
}

/// A wavefront waits as long for a few fetches as for many, and does nothing
/// else meanwhile. So they wait for each other while there is other work.
bool BlockScheduler::isTimeToFetch() {
  bool IsClauseFull =
      FetchesInRow != 0 && FetchesInRow % MaxFetchesInClause == 0;
  if (!Clause && !Order.empty() && !IsClauseFull)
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
  if (at(N).getUnit() == Unit::Fetch) {
    --FetchesLeft;
    ++FetchesInRow;
  }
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

/// A bundle has one leader at most. It may read LDS again while it pops, as
/// AMD's code does, but the address register serves one access at a time.
bool BlockScheduler::canJoin(unsigned N, const Members &Bundle) {
  const Inst &I = at(N);
  if (I.getUnit() != Unit::ALU || (I.Op == Opcode::Barrier && !Bundle.empty()))
    return false;
  if (readsTooSoon(I))
    return false;
  if ((isLeader(N) || I.has(OpcodeInfo::LDS)) &&
      any_of(Bundle, [&](unsigned M) {
        return isLeader(M) || (at(M).IsGlued && at(M).isIndexed());
      }))
    return false;
  return !isLeader(N) || Clause->Size + (2 * MaxBundleSize) <= MaxALUClauseSize;
}

void BlockScheduler::forward(Inst &I) const {
  for (Operand &Source : I.Sources)
    Source.IsForwarded =
        Source.isValue() && is_contained(Forwardable, Source.Number);
}

/// Finds one that could take the place of \p Pop: it waits for nothing but the
/// pops of this bundle, and runs in any of the vector slots.
std::optional<unsigned> BlockScheduler::findOnlyReader(unsigned Pop) {
  auto Reads = [&](unsigned Reader, unsigned Writer) {
    return is_contained(at(Reader).usedValues(), at(Writer).Results[0]);
  };
  if (!at(Pop).Sources[0].isQueue() || !Pressure.isReadOnce(Pop))
    return std::nullopt;
  for (const DependenceNode::Edge &E : Nodes[Pop].Successors) {
    const Inst &I = at(E.To);
    auto IsRead = [&](unsigned Other) { return Reads(E.To, Other); };
    if (E.To < Admitted && IsRead(Pop) &&
        Nodes[E.To].Predecessors == count_if(Glued, IsRead) &&
        I.getUnit() == Unit::ALU && K.getShape(I) <= Shape::Vector &&
        !I.has(OpcodeInfo::Branch) && !I.isIndexed())
      return E.To;
  }
  return std::nullopt;
}

Inst BlockScheduler::readFromQueues(unsigned Reader) {
  Inst I = at(Reader);
  I.IsGlued = true;
  for (Operand &Source : I.Sources)
    for (unsigned Pop : Glued)
      if (Source.hasSameSource(Operand::value(at(Pop).Results[0])))
        Source = {at(Pop).Sources[0].Kind, 0, 0, Source.Negate,
                  Source.Absolute};
  forward(I);
  return I;
}

/// Lets the only reader of a popped value take it from the queue itself, which
/// saves a slot and a bundle's wait. \p Trial is empty.
void BlockScheduler::foldPops(BundleBuilder Trial) {
  if (Glued.empty() || at(Glued[0]).isIndexed())
    return;
  SmallVector<unsigned, 2> Kept, Readers;
  for (unsigned Pop : Glued)
    if (std::optional<unsigned> Reader = findOnlyReader(Pop); !Reader)
      Kept.push_back(Pop);
    else if (!is_contained(Readers, *Reader))
      Readers.push_back(*Reader);
  if (Readers.empty())
    return;
  SmallVector<Inst, 2> Starters;
  for (unsigned Pop : Kept)
    Starters.push_back(at(Pop));
  for (unsigned Reader : Readers)
    Starters.push_back(readFromQueues(Reader));
  if (!all_of(Starters, [&](Inst &I) { return Trial.tryToAdd(I); }))
    return;

  for (unsigned Pop : Glued)
    if (!is_contained(Kept, Pop)) {
      take(Pop);
      commit(Pop);
      Folded.insert(Pop);
    }
  Glued = to_vector(concat<unsigned>(Kept, Readers));
  for (auto [N, I] : zip(Glued, Starters))
    at(N) = std::move(I);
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
    if (!Builder.tryToAdd(at(*Next))) {
      Refused.push_back(*Next);
      continue;
    }
    Bundle.push_back(*Next);
    take(*Next);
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
  foldPops(Builder);
  Members Bundle = fill(Builder);
  if (Bundle.empty())
    return startOver();
  Clause = Builder.finish();
  FetchesInRow = 0;
  if (Clause->HasBarrier)
    Clause.reset();
  Forwardable.clear();
  IndexedChannel.reset();
  // The glued instructions are to come right after their leader.
  std::stable_partition(Bundle.begin(), Bundle.end(),
                        [&](unsigned N) { return !isLeader(N); });
  for (unsigned N : Bundle) {
    Inst &I = at(N);
    I.JoinsBundle = N != Bundle.front();
    commit(N);
    append_range(Glued, seq(N + 1, N + 1 + Followers[N]));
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
    else if (!Folded.contains(N))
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
