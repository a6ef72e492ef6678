// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Tracks buffer bounds and writes in flight.

#include "simulator/checker/AccessChecker.h"
#include <algorithm>

namespace r600::card {

/// If the driver has listed buffers, they are all of the pool that may be used.
void AccessChecker::checkBounds(Author By, const uint8_t *Data, unsigned Bytes,
                                const char *Verb) const {
  const uint8_t *Surface = Data ? nullptr : By.W.Surfaces[By.S.Surface].Data;
  uint64_t Offset = uintptr_t(Data ? Data : Surface) - uintptr_t(L.Pool.data());
  auto Holds = [&](const Launch::Buffer &B) { return B.holds(Offset, Bytes); };
  if (Data && (L.Buffers.empty() || Offset >= L.Pool.size() ||
               std::ranges::any_of(L.Buffers, Holds)))
    return;

  auto Nearest = std::ranges::min_element(L.Buffers, {}, [&](const auto &B) {
    return Offset < B.Start
               ? B.Start - Offset
               : Offset - std::min<uint64_t>(Offset, B.Start + B.Bytes);
  });
  std::string Where = "outside its resource";
  if (Data)
    Where = format("at offset %ld of %s, which has %u bytes",
                   int64_t(Offset - Nearest->Start),
                   L.describeBuffer(*Nearest).c_str(), Nearest->Bytes);
  else if (Nearest != L.Buffers.end() && Nearest->Start == Offset)
    Where = "outside " + L.describeBuffer(*Nearest);
  else if (Surface == L.Pool.data())
    Where = "far outside the kernel's buffers";
  throw Fault("bounds", By.S.Address,
              format("%s %s %u bytes %s", L.describeItem(By.W, By.Lane).c_str(),
                     Verb, Bytes, Where.c_str()));
}

void AccessChecker::read(Author By, const uint8_t *Data, unsigned Bytes,
                         bool IsCached) {
  checkBounds(By, Data, Bytes, "reads");
  const Site &S = By.S;
  // No source says that an uncached read passes by a line that is there.
  uintptr_t Line = uintptr_t(Data) / LineBytes;
  if (IsCached)
    CachedLines.insert(Line);
  bool MayHit = CachedLines.contains(Line);
  for (unsigned I = 0; MayHit && I != Bytes; ++I)
    if (auto Found = Finished.find(Data + I); Found != Finished.end())
      throw Fault("stale-cache", S.Address,
                  format("a read of a cached line may miss the write at 0x%04x",
                         Found->second.Address));
  for (unsigned I = 0; I != Bytes; ++I)
    if (auto Found = Unfinished.find(Data + I); Found != Unfinished.end())
      throw Fault("unfinished-write", S.Address,
                  format("a read depends on the write at 0x%04x, which was "
                         "never waited for",
                         Found->second.Address));
}

void AccessChecker::write(Author By, const uint8_t *Data, unsigned Bytes) {
  checkBounds(By, Data, Bytes, "writes");
  const Site &S = By.S;
  unsigned Wave = By.W.IndexInGroup;
  for (unsigned I = 0; I != Bytes; ++I) {
    Write Now{S.Address, Wave, S.Cf->Op};
    Write &Last = Unfinished.try_emplace(Data + I, Now).first->second;
    if (Last.Wave == Wave && Last.Path != Now.Path)
      throw Fault("write-paths", S.Address,
                  format("a write may overtake the one at 0x%04x, which takes "
                         "the other path and was never waited for",
                         Last.Address));
    Last = Now;
    if (S.Cf->Export.Acknowledged)
      Acknowledged[Wave].push_back(Data + I);
  }
}

void AccessChecker::waitForWrites(unsigned Wave) {
  for (const uint8_t *Byte : Acknowledged[Wave])
    if (auto Found = Unfinished.find(Byte);
        Found != Unfinished.end() && Found->second.Wave == Wave)
      Finished.insert(Unfinished.extract(Found));
  Acknowledged[Wave].clear();
}

void AccessChecker::startGroup() {
  Unfinished.clear();
  Finished.clear();
  CachedLines.clear();
  Acknowledged.clear();
}

} // namespace r600::card
