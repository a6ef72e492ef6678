// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Reads each probe, and hands it to the check that it is for.

#include "simulator/checker/Probes.h"
#include "simulator/ops/Handlers.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include <algorithm>
#include <cstring>
#include <fnmatch.h>

namespace r600::card {

static bool isExempt(const Launch &L) {
  return llvm::any_of(llvm::split(L.Settings->Unchecked, ','),
                      [&](llvm::StringRef Pattern) {
                        return fnmatch(Pattern.trim().str().c_str(),
                                       L.kernelName().c_str(), 0) == 0 &&
                               !Pattern.empty();
                      });
}

Probes::Probes(const Launch &L)
    : L(L), IsExempt(isExempt(L)), LocalMemory(L.LdsBytes),
      GlobalMemory(L.Pool.size()), Lanes(size_t(L.wavesPerGroup()) * NumLanes) {
}

void Probes::startGroup() {
  LocalMemory.forgetValues();
  Items.start();
  for (Lane &Each : Lanes)
    Each.UnsetRead = nullptr;
}

const ProbeRecord &Probes::findRecord(const Wave &W, const Site &S,
                                      uint32_t Address) {
  if (auto Found = RecordAt.find(Address); Found != RecordAt.end())
    return *Found->second;
  constexpr uint32_t HeadBytes = 6, MaxSites = (1 << 19) - 1;
  const Surface &Tables = W.Surfaces[S.Surface];
  uint32_t Offset = Address & INT32_MAX;
  const uint8_t *Head = Tables.bytesAt(Offset, HeadBytes);
  if (!Head || Head[0] > uint32_t(Kind::Last) || Records.size() == MaxSites)
    throw Fault("encoding", S.Address, "a probe has no record");
  uint32_t Bytes = llvm::support::endian::read32le(Head + 2);
  auto Does = Kind(Head[0]);
  if (Does == Kind::Data ? Bytes > sizeof(Vector) - 4
                         : (Does == Kind::Load || Does == Kind::Store) &&
                               Bytes > sizeof(Vector))
    throw Fault("encoding", S.Address, "a probe covers too many bytes");

  const auto *Start = reinterpret_cast<const char *>(Head + HeadBytes);
  llvm::StringRef Text(Start,
                       strnlen(Start, Tables.Bytes - Offset - HeadBytes));
  llvm::StringRef Line = Text.split('\n').first;
  auto [Place, Name] = Line.split('\t');
  Records.push_back(
      {Does, Record::Space(Head[1] & 0xF), Bytes, 1U << (Head[1] >> 4), Place,
       Does == Kind::Declare ? Line : Name, Text.substr(Line.size()), Address,
       uint32_t(Records.size() + 1)});
  return *(RecordAt[Address] = &Records.back());
}

/// An argument has the size and the rights of all buffers that start there. A
/// local one reaches to the next.
void Probes::declare(const Event &E) {
  Object &O = Objects[E.object()];
  O.Declared = &E.R;
  O.Start = E.Offset;
  O.Bytes = E.R.Bytes;
  O.IsLocalArgument = O.Bytes == 0 && E.R.In == Local;
  if (E.R.In == Private) {
    O.DwordsPerItem = divideUp(std::min(O.Bytes, 1U << 20), 4);
    O.Unset.resize(O.DwordsPerItem * Lanes.size());
  }
  if (O.IsLocalArgument) {
    O.Bytes = L.LdsBytes - std::min(O.Start, L.LdsBytes);
    for (Object &Other : Objects)
      if (Other.IsLocalArgument && Other.Start < O.Start)
        Other.Bytes = std::min(Other.Bytes, O.Start - Other.Start);
  } else if (O.Bytes == 0 && E.R.In != Private) {
    O.IsReadable = O.IsWritable = false;
    for (const Launch::Buffer &B : L.Buffers)
      if (B.Start == O.Start) {
        O.Bytes = std::max(O.Bytes, B.Bytes);
        O.IsReadable |= B.IsReadable;
        O.IsWritable |= B.IsWritable;
      }
  }
}

void Probes::dispatch(const Op *O, const Events &All) {
  const Record &R = All.R;
  auto Report = [&](const Event &E, const char *What, auto... Numbers) {
    Mistakes.add("index", R, [&] {
      return L.describeItem(E.W, E.Lane) + format(What, Numbers...);
    });
  };
  auto CheckIsSet = [&](const char *Action) {
    All.forEach([&](const Event &E) {
      if (E.Offset != 0)
        reportUnset(E, Action);
    });
  };
  switch (R.Does) {
  case Kind::Declare:
    return All.forEach([&](const Event &E) {
      if (!Objects[E.object()].Declared)
        declare(E);
    });
  case Kind::Data:
    return All.forEach([&](const Event &E) {
      std::memcpy(&stateOf(E).Data[R.Bytes], &E.Offset, 4);
      std::memcpy(&stateOf(E).Shadow[R.Bytes], &E.Details, 4);
    });
  case Kind::Branch:
    return CheckIsSet("branches on an uninitialized value");
  case Kind::Address:
    return CheckIsSet("uses an uninitialized value in an address");
  case Kind::ImageWrite:
    return CheckIsSet("writes an uninitialized value to an image");
  case Kind::Subscript:
    return All.forEach([&](const Event &E) {
      if (E.Offset >= R.Bytes)
        Report(E, " uses the index %d in an array of %u", int32_t(E.Offset),
               R.Bytes);
    });
  case Kind::Texel:
    return All.forEach([&](const Event &E) {
      if (E.Offset >= E.Details)
        Report(E, " uses %c = %d in the image '%.*s', which has %u there",
               "xyzw"[R.Bytes % 4], int32_t(E.Offset), int(R.Name.size()),
               R.Name.data(), E.Details);
    });
  case Kind::Barrier:
  case Kind::CopyStart:
  case Kind::CopyEnd:
  case Kind::Wait: {
    uint32_t Result = Items.run(R, All.W, All.Lanes, All.X, All.Y);
    return All.forEach(
        [&](const Event &E) { E.W.row(O->Dst)[E.Lane] = Result; });
  }
  default:
    runAccesses(O, All);
  }
}

/// A source is a row, or one value for all lanes.
static void readSource(const Wave &W, const Op &O,
                       std::array<uint32_t, NumLanes> &Values) {
  if (O.Stride[0] == 0)
    Values.fill(W.source(O, 0, 0));
  else
    std::copy_n(W.row(O.Src[0]), NumLanes, Values.begin());
}

static LaneMask findLanesWith(const Wave &W, const Op &O, uint32_t Value) {
  if (O.Stride[0] == 0)
    return W.source(O, 0, 0) == Value ? ~LaneMask(0) : 0;
  LaneMask Lanes = 0;
  for (unsigned Lane = 0; Lane != NumLanes; ++Lane)
    Lanes |= LaneMask(W.source(O, 0, Lane) == Value) << Lane;
  return Lanes;
}

void Probes::run(const Op *O, const Wave &W, LaneMask Pending) {
  if (IsExempt) {
    forEachLane(Pending, [&](unsigned Index) {
      for (unsigned N = 0; N != 4; ++N)
        W.row(O[N].Dst)[Index] = 0;
    });
    return;
  }
  // The optimizer may have merged the probes of two branches.
  while (Pending != 0) {
    uint32_t Address = W.source(O[2], 0, std::countr_zero(Pending));
    const Record &R = findRecord(W, W.site(*O), Address);
    std::array<uint32_t, NumLanes> X, Y;
    readSource(W, O[0], X);
    readSource(W, O[1], Y);
    LaneMask Alike = findLanesWith(W, O[2], Address) & Pending;
    Pending &= ~Alike;
    dispatch(O, {R, W, Alike, X, Y});
  }
}

void ops::probe(const Op *O, Wave &W, LaneMask Lanes) {
  W.Prober->run(O, W, Lanes);
}

} // namespace r600::card
