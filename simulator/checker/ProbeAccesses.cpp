// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Checks one access to memory: its place, its order among the others, and
/// which of its bytes have values.

#include "simulator/checker/Probes.h"
#include <algorithm>
#include <cstring>

namespace r600::card {

using namespace llvm::clover;

Use Probes::Event::use() const {
  if (R.Does == Kind::Atomic)
    return Details & AtomicOnlyReads ? Use::AtomicRead : Use::Atomic;
  bool Reads =
      R.Does == Kind::Load || R.Does == Kind::Read || R.Does == Kind::ReadBlock;
  return Reads ? Use::Read : Use::Write;
}

static const char *verbOf(Use How) {
  return How == Use::Atomic  ? "updates"
         : How == Use::Write ? "writes"
                             : "reads";
}

std::string Probes::describeBytes(uint32_t Bytes, uint32_t Offset,
                                  uint8_t Object, const Record &By) const {
  std::string Name = By.In == Local ? "local memory" : "global memory";
  if (const Record *Declared = Objects[Object].Declared)
    Name = Declared->Name.empty() ? "an array"
                                  : "'" + std::string(Declared->Name) + "'";
  return format("%u byte%s at offset %d of %s", Bytes, Bytes == 1 ? "" : "s",
                int32_t(Offset), Name.c_str());
}

void Probes::report(const char *Rule, const Event &E, auto Why) {
  Mistakes.add(Rule, E.R, [&] {
    return format("%s %s %s, ", Items.describeItem(E.W, E.Lane).c_str(),
                  verbOf(E.use()),
                  describeBytes(E.R.Bytes, E.Offset, E.object(), E.R).c_str()) +
           Why();
  });
}

/// With an access, \p Action leads up to its bytes.
void Probes::reportUnset(const Event &E, const char *Action) {
  Mistakes.add("uninitialized", E.R, [&] {
    std::string Text = Items.describeItem(E.W, E.Lane) + " " + Action;
    if (E.R.Bytes != 0)
      Text += describeBytes(E.R.Bytes, E.Offset, E.object(), E.R);
    if (!E.R.Name.empty())
      Text += "\n  it can come from " + std::string(E.R.Name);
    const Lane &State = stateOf(E);
    if (const Record *Read = State.UnsetRead; Read && Read != &E.R)
      Text += "\n  it can come from " +
              describeBytes(Read->Bytes, State.UnsetOffset, State.UnsetObject,
                            *Read) +
              (Read->Place.empty() ? "" : ", read at ") +
              std::string(Read->Place);
    return Text;
  });
}

void Probes::reportRace(const Event &E, History::Conflict C,
                        const Clock &Time) {
  report("race", E, [&] {
    const Record &Other = Records[C.With.Site - 1];
    const char *Lack = C.With.Interval < Time.FirstOfGroup
                           ? "nothing to order the two groups"
                       : C.With.IsCopy ? "no wait_group_events between them"
                       : Time.IsSharedByGroups
                           ? "no barrier(CLK_GLOBAL_MEM_FENCE) between them"
                           : "no barrier(CLK_LOCAL_MEM_FENCE) between them";
    std::string Text =
        format("which %s %s%s%s, with %s", Items.describeAuthor(C.With).c_str(),
               verbOf(C.How), Other.Place.empty() ? "" : " at ",
               std::string(Other.Place).c_str(), Lack);
    if (Other.Source != E.R.Source)
      Text += "\n  the other access:" + std::string(Other.Source);
    return Text;
  });
}

/// Returns whether the access lies inside its object.
inline bool Probes::checkPlace(const Event &E) {
  const Object &O = Objects[E.object()];
  uint64_t End = uint64_t(E.Offset) + E.R.Bytes;
  auto Holds = [&](const Launch::Buffer &B) {
    return B.holds(E.Offset, E.R.Bytes);
  };
  if (O.Declared ? End > O.Bytes
                 : E.R.In == Global && std::ranges::none_of(L.Buffers, Holds)) {
    report("index", E, [&]() -> std::string {
      if (!O.Declared)
        return "outside the kernel's buffers";
      return O.Bytes == 0 && !O.IsLocalArgument
                 ? "which is null"
                 : format("which has %u bytes", O.Bytes);
    });
    return false;
  }
  if (E.Offset & (E.R.Alignment - 1))
    report("alignment", E, [&] {
      return format("but its type must be aligned to %u", E.R.Alignment);
    });
  if (E.use() != Use::Write && !O.IsReadable)
    report("flags", E, [] { return "which was made with CL_MEM_WRITE_ONLY"; });
  if (E.use() >= Use::Write && !O.IsWritable)
    report("flags", E, [] { return "which was made with CL_MEM_READ_ONLY"; });
  return true;
}

inline uint8_t Probes::findUnset(Record::Space In, uint32_t Address) const {
  if (In == Local)
    return LocalMemory.findUnset(Address).value_or(0xF);
  if (std::optional<uint8_t> Known = GlobalMemory.findUnset(Address))
    return *Known;
  // Real data may hold the pattern once, but hardly twice in a row.
  auto Holds = [&](size_t At) {
    return At < L.Pool.size() && At + 4 <= L.Pool.size() &&
           std::memcmp(&L.Pool[At], &UnsetPattern, 4) == 0;
  };
  size_t At = Address & ~3U;
  return Holds(At) && (Holds(At + 4) || Holds(At - 4)) ? 0xF : 0;
}

/// Takes \p Count bytes after the first \p Done of the access. \p Old has a bit
/// for each that has no value, and \p Given for each that gets none. Returns
/// the bits afterwards.
inline uint32_t Probes::updateUnset(const Event &E, uint32_t Done,
                                    uint32_t Count, uint32_t Old,
                                    uint32_t Given) {
  uint32_t New = 0;
  switch (E.R.Does) {
  case Kind::Forget:
    return ~0U;
  case Kind::Store:
    return Given | (Old & (E.Details >> Done));
  case Kind::Atomic:
    return Given | (E.Details & (AtomicKeeps | AtomicOnlyReads) ? Old : 0);
  case Kind::ReadBlock:
    for (uint32_t N = 0; N != Count; ++N)
      stateOf(E).Block[Done + N] = (Old >> N) & 1;
    return Old;
  case Kind::WriteBlock:
    for (uint32_t N = 0; N != Count && Done + N < stateOf(E).Block.size(); ++N)
      New |= uint32_t(stateOf(E).Block[Done + N]) << N;
    return New;
  default:
    return E.use() == Use::Read ? Old : Given;
  }
}

/// Returns a bit for each of the first bytes that had no value.
inline uint32_t Probes::access(const Event &E) {
  Object &O = Objects[E.object()];
  Lane &State = stateOf(E);
  Record::Space In = O.Declared ? O.Declared->In : E.R.In;
  uint64_t Start = uint32_t(O.Start + E.Offset), End = Start + E.R.Bytes;
  size_t OwnDwords = O.DwordsPerItem;
  size_t Limit = In == Private  ? OwnDwords * 4
                 : In == Local  ? L.LdsBytes
                 : In == Global ? L.Pool.size()
                                : 0;
  bool IsFollowed = checkPlace(E) && End <= Limit;
  if (E.R.Does == Kind::ReadBlock)
    State.Block.assign(IsFollowed ? E.R.Bytes : 0, false);
  if (!IsFollowed)
    return 0;

  Use How = E.use();
  bool IsStore = E.R.Does == Kind::Store;
  uint32_t Given = IsStore ? 0 : uint16_t(E.Details);
  for (uint32_t N = 0; IsStore && N != E.R.Bytes; ++N) {
    Given |= uint32_t(State.Shadow[N] != 0) << N;
    // Neither what has no value nor what only stays tells two writes apart.
    if (((Given | E.Details) >> N) & 1)
      State.Data[N] = 0;
  }
  if (In == Global && Given != 0 && !(IsStore && (E.Details & StoreIsCopy)))
    reportUnset(E, "writes an uninitialized value to ");

  History &Memory = In == Local ? LocalMemory : GlobalMemory;
  Clock Time = Items.clockOf(E.W, In == Global);
  Access Now = Items.makeAccess(E.R, E.W, Time);
  Now.Item = (E.W.IndexInGroup * L.WaveSize) + E.Lane;
  uint32_t Found = 0;
  for (uint64_t At = Start; At < End; At = (At | 3) + 1) {
    uint32_t Done = At - Start, Shift = At % 4;
    uint32_t Count = std::min<uint64_t>(4 - Shift, End - At);
    uint32_t All = (1U << Count) - 1;
    uint8_t *Own =
        In == Private
            ? &O.Unset[((&State - Lanes.data()) * OwnDwords) + (At / 4)]
            : nullptr;
    uint32_t Before = Own ? *Own : findUnset(In, At);
    uint32_t Old = (Before >> Shift) & All;
    bool IsEarly = Done < MaxProbeBytes;
    Found |= IsEarly ? Old << Done : 0;
    uint32_t New =
        updateUnset(E, Done, Count, Old, IsEarly ? Given >> Done : 0);
    uint32_t After = (Before & ~(All << Shift)) | (New & All) << Shift;
    if (Own) {
      *Own = After;
      continue;
    }
    if (How >= Use::Write)
      Memory.setUnset(At, After);

    // Binaries of format 2 give only a hash of what they write.
    uint32_t Value = uint8_t(E.Details >> 16) * 0x01010101U;
    if (IsStore)
      std::memcpy(&Value, &State.Data[Done], Count);
    Now.Bytes = All << Shift;
    auto Conflict = Memory.add(At, How, Now, Value << (8 * Shift), Time);
    if (Conflict && !Items.hasDiverged())
      reportRace(E, *Conflict, Time);
  }

  if (Found != 0 && How != Use::Write) {
    State.UnsetRead = &E.R;
    State.UnsetOffset = E.Offset;
    State.UnsetObject = E.object();
  }
  if (Found != 0 && In == Global && E.R.Does == Kind::Atomic &&
      (E.Details & AtomicKeeps))
    reportUnset(E, "updates an uninitialized value in ");
  return Found;
}

/// Checking mode spends most of its time here.
[[gnu::flatten]] void Probes::runAccesses(const Op *O, const Events &All) {
  All.forEach([&](const Event &E) {
    uint32_t Unset = access(E);
    if (E.R.Does != Kind::Load) {
      E.W.row(O->Dst)[E.Lane] = Unset;
      return;
    }
    for (uint32_t N = 0; N * 4 < E.R.Bytes; ++N)
      E.W.row(O[N].Dst)[E.Lane] = spreadBits(Unset >> (4 * N));
  });
}

} // namespace r600::card
