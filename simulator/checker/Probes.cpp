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
  if (O.Declared)
    return;
  O.Declared = &E.R;
  O.Start = E.Offset;
  O.Bytes = E.R.Bytes;
  O.IsLocalArgument = O.Bytes == 0 && E.R.In == Local;
  if (E.R.In == Private)
    O.Unset.resize(divideUp(std::min(O.Bytes, 1U << 20), 4) * Lanes.size());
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

void Probes::runLane(const Op *O, const Event &E) {
  auto Report = [&](const char *What, auto... Numbers) {
    Mistakes.add("index", E.R, [&] {
      return L.describeItem(E.W, E.Lane) + format(What, Numbers...);
    });
  };
  switch (E.R.Does) {
  case Kind::Declare:
    return declare(E);
  case Kind::Data:
    std::memcpy(&stateOf(E).Data[E.R.Bytes], &E.Offset, 4);
    std::memcpy(&stateOf(E).Shadow[E.R.Bytes], &E.Details, 4);
    return;
  case Kind::Branch:
  case Kind::Address:
  case Kind::ImageWrite:
    if (E.Offset != 0)
      reportUnset(E, E.R.Does == Kind::Branch
                         ? "branches on an uninitialized value"
                     : E.R.Does == Kind::Address
                         ? "uses an uninitialized value in an address"
                         : "writes an uninitialized value to an image");
    return;
  case Kind::Subscript:
    if (E.Offset >= E.R.Bytes)
      Report(" uses the index %d in an array of %u", int32_t(E.Offset),
             E.R.Bytes);
    return;
  case Kind::Texel:
    if (E.Offset >= E.Details)
      Report(" uses %c = %d in the image '%.*s', which has %u there",
             "xyzw"[E.R.Bytes % 4], int32_t(E.Offset), int(E.R.Name.size()),
             E.R.Name.data(), E.Details);
    return;
  case Kind::Load:
    for (uint32_t Unset = access(E), N = 0; N * 4 < E.R.Bytes; ++N)
      E.W.row(O[N].Dst)[E.Lane] = spreadBits(Unset >> (4 * N));
    return;
  default:
    E.W.row(O->Dst)[E.Lane] = access(E);
  }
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
    LaneMask Alike = 0;
    forEachLane(Pending, [&](unsigned Index) {
      X[Index] = W.source(O[0], 0, Index);
      Y[Index] = W.source(O[1], 0, Index);
      Alike |= LaneMask(W.source(O[2], 0, Index) == Address) << Index;
    });
    Pending &= ~Alike;

    if (R.Does == Kind::Barrier || R.Does >= Kind::CopyStart) {
      uint32_t Result = Items.run(R, W, Alike, X, Y);
      forEachLane(Alike,
                  [&](unsigned Index) { W.row(O->Dst)[Index] = Result; });
    } else {
      forEachLane(Alike, [&](unsigned Index) {
        runLane(O, {R, W, Index, X[Index], Y[Index]});
      });
    }
  }
}

void ops::probe(const Op *O, Wave &W, LaneMask Lanes) {
  W.Prober->run(O, W, Lanes);
}

} // namespace r600::card
