// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Tracks buffer bounds and writes in flight.

#include "simulator/checker/AccessChecker.h"
#include <algorithm>

namespace r600::card {

void AccessChecker::checkBounds(const Site &S, const uint8_t *Data,
                                unsigned Bytes, const char *Verb) const {
  if (!Data)
    throw Fault("bounds", S.Address,
                format("a %s lies outside its resource", Verb));
  auto Holds = [&](std::span<const uint8_t> Range) {
    return std::greater_equal()(Data, Range.data()) &&
           std::less_equal()(Data + Bytes, Range.data() + Range.size());
  };
  if (!Buffers.empty() && Holds(Pool) && std::ranges::none_of(Buffers, Holds))
    throw Fault(
        "bounds", S.Address,
        format("a %s of %u bytes at 0x%tx lies outside the kernel's buffers",
               Verb, Bytes, Data - Pool.data()));
}

void AccessChecker::read(const Site &S, const uint8_t *Data, unsigned Bytes,
                         bool IsCached) {
  checkBounds(S, Data, Bytes, "read");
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

void AccessChecker::write(const Site &S, const uint8_t *Data, unsigned Bytes,
                          unsigned Wave) {
  checkBounds(S, Data, Bytes, "write");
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
