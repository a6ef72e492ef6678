// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Checks indices, barriers, races and what has no value.

#include "simulator/checker/Probes.h"
#include "simulator/ops/Handlers.h"
#include <algorithm>
#include <cstring>

namespace r600::card {

Probes::Probes(const Launch &L)
    : L(L), Pages(divideUp(L.Pool.size(), PageDwords * 4ULL)),
      Blocks(size_t(L.wavesPerGroup()) * NumLanes) {}

void Probes::startGroup() {
  LocalDwords.assign(L.LdsBytes / 4, {});
  Barriers.assign(L.wavesPerGroup(), {});
}

const Probes::Record &Probes::findRecord(const Site &S, const Wave &W,
                                         uint32_t Address) {
  if (auto Found = Records.find(Address); Found != Records.end())
    return Found->second;
  constexpr uint32_t HeadBytes = 6;
  const Surface &Tables = W.Surfaces[S.Surface];
  uint32_t Offset = Address & INT32_MAX;
  const uint8_t *Head = Tables.bytesAt(Offset, HeadBytes);
  if (!Head || Head[0] > uint32_t(Kind::Last))
    throw Fault("encoding", S.Address, "a probe has no record");
  const auto *Text = reinterpret_cast<const char *>(Head + HeadBytes);
  Record R{Kind(Head[0]),
           Space(Head[1]),
           0,
           {Text, strnlen(Text, Tables.Bytes - Offset - HeadBytes)}};
  std::memcpy(&R.Bytes, Head + 2, sizeof(R.Bytes));
  return Records[Address] = std::move(R);
}

uint64_t Probes::itemOf(const Wave &W, unsigned Lane) const {
  return (W.IndexInLaunch * NumLanes) + Lane;
}

std::string Probes::describeItem(uint64_t Item) const {
  uint64_t Wave = Item / NumLanes, Group = Wave / L.wavesPerGroup();
  uint64_t Local = (Wave % L.wavesPerGroup() * L.WaveSize) + (Item % NumLanes);
  std::array<uint64_t, 3> Id;
  for (unsigned Axis = 0; Axis != 3; ++Axis) {
    Id[Axis] = (Group % L.Groups[Axis] * L.GroupSize[Axis]) +
               (Local % L.GroupSize[Axis]);
    Group /= L.Groups[Axis];
    Local /= L.GroupSize[Axis];
  }
  return format("work-item (%lu,%lu,%lu)", Id[0], Id[1], Id[2]);
}

std::string Probes::describePlace(const Event &E) const {
  const Record *Declared = Objects[E.object()].Declared;
  std::string Name = !Declared
                         ? E.R.In == Local ? "local memory" : "global memory"
                     : Declared->Text.empty() ? "an array"
                                              : "'" + Declared->Text + "'";
  return format("%u byte%s at offset %d of %s", E.R.Bytes,
                E.R.Bytes == 1 ? "" : "s", int32_t(E.Offset), Name.c_str());
}

void Probes::report(const char *Rule, const Record &At, uint64_t Item,
                    const std::string &What) const {
  throw Fault(Rule, (At.Text.empty() ? "" : At.Text + ": ") +
                        describeItem(Item) + " " + What);
}

/// The size of an argument is that of the largest buffer that starts there.
/// A local one reaches to the next.
void Probes::declare(const Event &E) {
  Object &O = Objects[E.object()];
  if (O.Declared)
    return;
  O = {&E.R, E.Offset, E.R.Bytes, E.R.Bytes == 0 && E.R.In == Local, {}};
  if (E.R.In == Private)
    O.Unset.resize(divideUp(std::min(O.Bytes, 1U << 20), 4) * Blocks.size());
  if (O.IsLocalArgument) {
    O.Bytes = L.LdsBytes - std::min(O.Start, L.LdsBytes);
    for (Object &Other : Objects)
      if (Other.IsLocalArgument && Other.Start < O.Start)
        Other.Bytes = std::min(Other.Bytes, O.Start - Other.Start);
  } else if (O.Bytes == 0) {
    O.Bytes = L.Buffers.empty() ? UINT32_MAX : 0;
    for (std::span<const uint8_t> Buffer : L.Buffers)
      if (Buffer.data() - L.Pool.data() == O.Start)
        O.Bytes = std::max<uint32_t>(O.Bytes, Buffer.size());
  }
}

void Probes::arrive(const Record &R, const Wave &W, LaneMask Lanes,
                    uint32_t Flags) {
  if (LaneMask Missing = W.Valid & ~Lanes; Missing != 0 && Lanes != 0)
    report("barrier", R, itemOf(W, std::countr_zero(Lanes)),
           "waits at a barrier that " +
               describeItem(itemOf(W, std::countr_zero(Missing))) +
               " does not reach");
  Passed &P = Barriers[W.IndexInGroup];
  if (Lanes != 0)
    P = {&R, P.All + 1, P.Local + (Flags & 1), P.Global + (Flags >> 1 & 1)};
}

void Probes::meet(std::span<const Wave *const> Waves) const {
  const Wave &Ahead = **std::ranges::max_element(
      Waves, {}, [&](const Wave *W) { return Barriers[W->IndexInGroup].All; });
  const Passed &Most = Barriers[Ahead.IndexInGroup];
  for (const Wave *W : Waves)
    if (const Passed &P = Barriers[W->IndexInGroup];
        P.All != Most.All || P.Last != Most.Last)
      report("barrier", *Most.Last, itemOf(Ahead, 0),
             "waits at a barrier that " + describeItem(itemOf(*W, 0)) +
                 " does not reach");
}

static const char *verbOf(bool Reads, bool IsAtomic) {
  return IsAtomic ? "updates" : Reads ? "reads" : "writes";
}

void Probes::checkIndex(const Event &E) const {
  const Object &O = Objects[E.object()];
  uint64_t End = uint64_t(E.Offset) + E.R.Bytes;
  auto Holds = [&](std::span<const uint8_t> Buffer) {
    size_t Start = Buffer.data() - L.Pool.data();
    return Start <= E.Offset && End <= Start + Buffer.size();
  };
  if (O.Declared ? End <= O.Bytes
                 : E.R.In != Global || L.Buffers.empty() ||
                       std::ranges::any_of(L.Buffers, Holds))
    return;
  report("index", E.R, itemOf(E.W, E.Lane),
         format("%s %s, ",
                verbOf(E.R.Does == Read || E.R.Does == ReadBlock,
                       E.R.Does == Atomic),
                describePlace(E).c_str()) +
             (O.Declared ? format("which has %u bytes", O.Bytes)
                         : "outside the kernel's buffers"));
}

Probes::Dword &Probes::dwordAt(Space In, uint32_t Address) {
  if (In == Local)
    return LocalDwords[Address / 4];
  auto &Page = Pages[Address / 4 / PageDwords];
  if (!Page)
    Page = std::make_unique<std::array<Dword, PageDwords>>();
  return (*Page)[Address / 4 % PageDwords];
}

/// Only a barrier orders the accesses of two work-items, and only in one group.
void Probes::order(const Event &E, Dword &D, Access Now) const {
  uint64_t GroupItems = uint64_t(L.wavesPerGroup()) * NumLanes;
  uint64_t FirstOfGroup = (E.W.IndexInLaunch - E.W.IndexInGroup) * NumLanes;
  auto IsOpen = [&](const Access &A) {
    return A.By &&
           (A.Item - FirstOfGroup >= GroupItems || A.Epoch == Now.Epoch);
  };
  auto Reads = [](const Record &R) {
    return R.Does == Read || R.Does == ReadBlock;
  };
  auto Check = [&](const Access &A) {
    if (!IsOpen(A) || A.Item == Now.Item || !(A.Bytes & Now.Bytes) ||
        (A.By->Does == E.R.Does &&
         (E.R.Does == Atomic ||
          (E.R.Does != WriteBlock && A.Hash == Now.Hash))))
      return;
    report("race", E.R, Now.Item,
           format("%s %s, which %s %s%s%s, with %s",
                  verbOf(Reads(E.R), E.R.Does == Atomic),
                  describePlace(E).c_str(), describeItem(A.Item).c_str(),
                  verbOf(Reads(*A.By), A.By->Does == Atomic),
                  A.By->Text.empty() ? "" : " at ", A.By->Text.c_str(),
                  A.Item - FirstOfGroup >= GroupItems
                      ? "nothing to order the two groups"
                  : E.R.In == Local
                      ? "no barrier(CLK_LOCAL_MEM_FENCE) between them"
                      : "no barrier(CLK_GLOBAL_MEM_FENCE) between them"));
  };

  Check(D.Written);
  if (!Reads(E.R)) {
    std::ranges::for_each(D.Seen, Check);
    D.Written = Now;
  } else if (!IsOpen(D.Seen[0])) {
    D.Seen[0] = Now;
  } else if (D.Seen[0].Item == Now.Item) {
    D.Seen[0].Bytes |= Now.Bytes;
  } else {
    D.Seen[1] = Now;
  }
}

/// Real data may hold the pattern once, but hardly twice in a row.
bool Probes::isUnsetInPool(uint32_t Address) const {
  auto Holds = [&](size_t At) {
    return At + 4 <= L.Pool.size() && At <= L.Pool.size() &&
           std::memcmp(&L.Pool[At], &UnsetPattern, 4) == 0;
  };
  size_t At = Address & ~3U;
  return Holds(At) && (Holds(At + 4) || Holds(At - 4));
}

uint32_t Probes::access(const Event &E) {
  checkIndex(E);
  Object &O = Objects[E.object()];
  Kind Does = E.R.Does;
  Space In = O.Declared ? O.Declared->In : E.R.In;
  uint64_t Start = uint32_t(O.Start + E.Offset), End = Start + E.R.Bytes;
  size_t Lane = (size_t(E.W.IndexInGroup) * NumLanes) + E.Lane;
  std::vector<bool> &Block = Blocks[Lane];
  size_t OwnDwords = In == Private ? O.Unset.size() / Blocks.size() : 0;
  bool IsFollowed = In == Private ? End <= OwnDwords * 4
                    : In == Local ? End <= L.LdsBytes
                                  : In == Global && End <= L.Pool.size();
  if (Does == ReadBlock)
    Block.assign(IsFollowed ? E.R.Bytes : 0, false);
  if (!IsFollowed)
    return 0;
  if (In == Global && (Does == Write || Does == Atomic) && uint16_t(E.Details))
    report("uninitialized", E.R, itemOf(E.W, E.Lane),
           "writes an uninitialized value to " + describePlace(E));

  // Applies the access from At to the end of its dword, of which Unset has a
  // bit for each byte that has no value. Returns the bytes that it reached.
  uint32_t Found = 0;
  auto Update = [&](uint64_t At, uint8_t &Unset) -> uint8_t {
    uint32_t N = At - Start, Shift = At % 4;
    uint32_t Count = std::min<uint64_t>(4 - Shift, End - At);
    uint32_t All = (1U << Count) - 1, Old = Unset >> Shift & All, New = 0;
    if (N < 16) {
      Found |= uint16_t(Old << N);
      New = uint16_t(E.Details) >> N;
    }
    if (Does == Read || Does == ReadBlock || Does == Forget)
      New = Does == Forget ? All : Old;
    else if (Does == Atomic && E.hash() != 0)
      New |= Old;
    else if (Does == WriteBlock)
      New = 0;
    for (uint32_t I = 0; Does == ReadBlock && I != Count; ++I)
      Block[N + I] = Old >> I & 1;
    for (uint32_t I = 0; Does == WriteBlock && I != Count; ++I)
      New |= uint32_t(N + I < Block.size() && Block[N + I]) << I;
    Unset = (Unset & ~(All << Shift)) | (New & All) << Shift;
    return All << Shift;
  };
  if (In == Private) {
    for (uint64_t At = Start; At < End; At = (At | 3) + 1)
      Update(At, O.Unset[(Lane * OwnDwords) + (At / 4)]);
    return Found;
  }

  const Passed &P = Barriers[E.W.IndexInGroup];
  for (uint64_t At = Start; At < End; At = (At | 3) + 1) {
    Dword &D = dwordAt(In, At);
    if (In == Global && !D.Written.By)
      D.Unset = isUnsetInPool(At) ? 0xF : 0;
    uint8_t Bytes = Update(At, D.Unset);
    order(E, D,
          {&E.R, itemOf(E.W, E.Lane), In == Local ? P.Local : P.Global, Bytes,
           E.hash()});
  }
  if (In == Global && Does == Atomic && Found != 0 && E.hash() != 0)
    report("uninitialized", E.R, itemOf(E.W, E.Lane),
           "updates " + describePlace(E) + ", which have no value yet");
  return Found;
}

void Probes::run(const Op *O, const Wave &W, LaneMask Lanes) {
  const Record *R = nullptr;
  uint32_t Known = 0, Flags = 0;
  forEachLane(Lanes, [&](unsigned Lane) {
    // The optimizer may have merged the probes of two branches.
    if (uint32_t Where = W.source(O[2], 0, Lane); !R || Where != Known) {
      if (R && R->Does == Barrier)
        arrive(*R, W, Lanes & ((LaneMask(1) << Lane) - 1), Flags);
      R = &findRecord(W.site(*O), W, Known = Where);
    }
    Event E{*R, W, Lane, W.source(O[0], 0, Lane), W.source(O[1], 0, Lane)};
    uint32_t Unset = 0;
    if (R->Does == Declare)
      declare(E);
    else if (R->Does == Barrier)
      Flags = E.Offset;
    else if (R->Does < Barrier)
      Unset = access(E);
    else if (E.Offset != 0)
      report("uninitialized", *R, itemOf(W, Lane),
             R->Does == Branch ? "branches on an uninitialized value"
             : R->Does == Address
                 ? "uses an uninitialized value in an address"
                 : "writes an uninitialized value to an image");
    W.row(O->Dst)[Lane] = Unset;
  });
  if (R && R->Does == Barrier)
    arrive(*R, W, Lanes, Flags);
}

void ops::probe(const Op *O, Wave &W, LaneMask Lanes) {
  W.Prober->run(O, W, Lanes);
}

} // namespace r600::card
