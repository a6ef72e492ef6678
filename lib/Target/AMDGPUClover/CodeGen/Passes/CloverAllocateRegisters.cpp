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
///
/// The spiller and the scheduler see to it that the values would fit if they
/// packed well. Where they do not, the few that are left over are evicted.
//
//===----------------------------------------------------------------------===//

#include "CloverEvict.h"
#include "CloverOccupancy.h"
#include "CloverPasses.h"
#include "llvm/ADT/DenseMap.h"

using namespace llvm;
using namespace llvm::clover;

namespace {

/// The order of the values. Groups and fetches make none the best for all code.
enum class Packing : uint8_t { Forwards, FetchesFirst, Backwards };

struct Assignment {
  /// By value.
  std::vector<std::optional<unsigned>> Locations;
  unsigned Homeless = 0;
  unsigned GPRs = 0;
};

class Allocator {
public:
  /// Uses the registers below \p Limit, and those of the clauses if the kernel
  /// is in clauses.
  Allocator(const Kernel &K, unsigned Limit)
      : K(K), Limit(Limit), Live(K), Clauses(Live.BlockStarts.back() / 2) {}
  Assignment run();

  /// By block and index.
  std::vector<std::pair<unsigned, unsigned>> SkippedWrites;

private:
  /// The values that share a register.
  using Tenants = SmallVector<ValueID, NumChannels>;

  void skipIfUnread(unsigned Block, unsigned Index);
  void keepAddressesApart(ArrayRef<Inst> Clause);
  void readClauses(unsigned Block);
  bool staysInClauses(ValueID V) const;
  bool isFree(ValueID V, unsigned GPR);
  bool assign(const Tenants &Values, unsigned First, unsigned End);
  std::vector<Tenants> sortTenants(Packing By) const;
  Assignment pack(Packing By);

  const Kernel &K;
  unsigned Limit;
  Liveness Live;
  /// The ALU clause of each step, or 0.
  std::vector<unsigned> Clauses;
  unsigned NumClauses = 0;
  /// Those that must be in another register, whatever their channel.
  DenseMap<ValueID, SmallVector<ValueID>> Apart;
  Occupancy Registers;
  Assignment Found;
};

} // namespace

/// A result that only the next bundle reads needs no register. An instruction
/// with three sources always writes, though, and the trans slot must not write
/// to the same place as another.
void Allocator::skipIfUnread(unsigned Block, unsigned Index) {
  const Inst &I = K.Blocks[Block].Instructions[Index];
  unsigned Written = Live.getPosition(Block, Index) + 1;
  ValueID V = I.getFirstResult();
  if (I.getUnit() != Unit::ALU || I.has(OpcodeInfo::Double) ||
      (I.Sources.size() == 3 && I.Slot == TransSlot) || V == NoValue ||
      K.Values[V].Kind == ValueInfo::Steering || Live.isLiveAt(V, Written + 1))
    return;
  Live.Ranges[V].erase(lower_bound(Live.Ranges[V], Segment{Written, 0, 0}));
  SkippedWrites.emplace_back(Block, Index);
}

/// A fetch cannot take its address from a register that its clause writes.
void Allocator::keepAddressesApart(ArrayRef<Inst> Clause) {
  SmallVector<ValueID> Fetched;
  for (const Inst &I : Clause) {
    if (I.getUnit() != Unit::Fetch)
      continue;
    for (ValueID Address : I.usedValues())
      for (ValueID Result :
           K.isSpilled(Address) ? ArrayRef<ValueID>() : Fetched) {
        Apart[Address].push_back(Result);
        Apart[Result].push_back(Address);
      }
    append_range(Fetched, I.definedValues());
  }
}

void Allocator::readClauses(unsigned Block) {
  ArrayRef<Inst> All = K.Blocks[Block].Instructions;
  for (ArrayRef<Inst> Rest = All; !Rest.empty();) {
    ArrayRef<Inst> Clause = takeClause(Rest);
    keepAddressesApart(Clause);
    if (!Clause[0].StartsClause || Clause[0].getUnit() != Unit::ALU)
      continue;
    ++NumClauses;
    for (const Inst &I : Clause) {
      Clauses[Live.getPosition(Block, &I - All.data()) / 2] = NumClauses;
      skipIfUnread(Block, &I - All.data());
    }
  }
}

bool Allocator::staysInClauses(ValueID V) const {
  return K.Values[V].Kind == ValueInfo::Ordinary &&
         all_of(Live.Ranges[V], [&](const Segment &S) {
           return Clauses[S.Start / 2] != 0 &&
                  Clauses[S.Start / 2] == Clauses[(S.End - 1) / 2];
         });
}

bool Allocator::isFree(ValueID V, unsigned GPR) {
  if (GPR - FirstIndexedGPR < K.IndexedGPRs[K.getChannel(V)] ||
      (!Live.Ranges[V].empty() &&
       !Registers.isFree(GPR, K.getChannel(V), Live.Ranges[V])))
    return false;
  auto Others = Apart.find(V);
  return Others == Apart.end() || none_of(Others->second, [&](ValueID Other) {
           return Found.Locations[Other] == GPR;
         });
}

bool Allocator::assign(const Tenants &Values, unsigned First, unsigned End) {
  for (unsigned GPR = First; GPR != End; ++GPR) {
    if (!all_of(Values, [&](ValueID V) { return isFree(V, GPR); }))
      continue;
    for (ValueID V : Values) {
      Found.Locations[V] = GPR;
      Registers.take(GPR, K.getChannel(V), Live.Ranges[V]);
    }
    return true;
  }
  return false;
}

/// Those with the least choice go first.
std::vector<Allocator::Tenants> Allocator::sortTenants(Packing By) const {
  std::vector<std::tuple<unsigned, unsigned, ValueID>> Order;
  for (auto [V, Info] : enumerate(K.Values)) {
    const LiveRange &Range = Live.Ranges[V];
    if (Range.empty() || K.isSpilled(V))
      continue;
    bool IsEarly = By == Packing::FetchesFirst && Apart.contains(V);
    Order.emplace_back(
        Info.Location                      ? 0
        : Info.Kind == ValueInfo::Steering ? 1
        : Info.Group                       ? 2
                                           : 4 - IsEarly,
        By == Packing::Backwards ? ~Range.back().End : Range.front().Start, V);
  }
  sort(Order);

  std::vector<Tenants> Sorted;
  std::vector<bool> IsListed(K.Groups.size());
  for (auto [Rank, Start, V] : Order) {
    std::optional<unsigned> Group = K.Values[V].Group;
    if (!Group) {
      Sorted.push_back({V});
    } else if (!IsListed[*Group]) {
      IsListed[*Group] = true;
      erase(Sorted.emplace_back(ArrayRef<ValueID>(K.Groups[*Group])), NoValue);
    }
  }
  return Sorted;
}

Assignment Allocator::pack(Packing By) {
  Found = {std::vector<std::optional<unsigned>>(K.Values.size())};
  Registers = {};
  for (const Tenants &Values : sortTenants(By)) {
    std::optional<unsigned> Fixed = K.Values[Values[0]].Location;
    if (!Fixed && Values.size() == 1 && staysInClauses(Values[0]) &&
        assign(Values, NumGPRs, DiscardGPR))
      continue;
    if (assign(Values, Fixed.value_or(0), Fixed ? *Fixed + 1 : Limit))
      Found.GPRs = std::max(Found.GPRs, *Found.Locations[Values[0]] + 1);
    else
      ++Found.Homeless;
  }
  return std::move(Found);
}

Assignment Allocator::run() {
  for (unsigned Block = 0; Block != K.Blocks.size(); ++Block)
    readClauses(Block);
  Assignment Best = pack(Packing::Forwards);
  for (Packing By : {Packing::FetchesFirst, Packing::Backwards})
    if (Best.GPRs > FirstIndexedGPR)
      if (Assignment Other = pack(By); std::tie(Other.Homeless, Other.GPRs) <
                                       std::tie(Best.Homeless, Best.GPRs))
        Best = std::move(Other);
  return Best;
}

static void apply(const Assignment &Found, Kernel &K) {
  for (auto [Info, Location] : zip(K.Values, Found.Locations))
    Info.Location = Location;
}

void clover::allocateRegisters(Kernel &K) {
  Allocator InClauses(K, K.GPRLimit);
  if (Assignment Found = InClauses.run(); Found.Homeless == 0) {
    for (auto [Block, Index] : InClauses.SkippedWrites)
      K.Blocks[Block].Instructions[Index].SkipsWrite = true;
    return apply(Found, K);
  }

  // Spill code splits clauses, so nothing may rest on them.
  dissolveBundles(K);
  apply(Allocator(K, K.GPRLimit - NumOperandGPRs).run(), K);
  evict(K);
  schedule(K);
  formClauses(K);
}
