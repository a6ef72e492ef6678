// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Decides which accesses race, and which are worth keeping.

#include "simulator/checker/History.h"

namespace r600::card {

History::History(size_t Bytes) : Pages((Bytes / PageBytes) + 1) {}

template <typename T>
static auto &at(std::unique_ptr<T> &Plane, uint32_t Index) {
  if (!Plane)
    Plane = std::make_unique<T>();
  return (*Plane)[Index];
}

static bool mayRace(Use A, Use B) {
  bool BothAtomic = (A == Use::Atomic || A == Use::AtomicRead) &&
                    (B == Use::Atomic || B == Use::AtomicRead);
  return (A >= Use::Write || B >= Use::Write) && !BothAtomic;
}

static bool haveOneAuthor(Access A, Access Now, const Clock &Time) {
  return A.Interval >= Time.FirstOfGroup && A.IsCopy == Now.IsCopy &&
         (A.IsCopy ? A.Interval == Now.Interval : A.Item == Now.Item);
}

std::optional<History::Conflict> History::add(uint32_t Address, Use How,
                                              Access Now, uint32_t Value,
                                              const Clock &Time) {
  Page &P = Pages[Address / PageBytes];
  uint32_t Index = Address % PageBytes / 4;
  std::optional<Conflict> Found;
  for (Use Other : {Use::Read, Use::AtomicRead, Use::Write, Use::Atomic}) {
    const auto &Planes = P.Accesses[size_t(Other)];
    for (size_t N = 0; N != 2 && Planes[N] && mayRace(How, Other); ++N) {
      Access Earlier = (*Planes[N])[Index];
      uint32_t Disputed = spreadBits(Earlier.Bytes & Now.Bytes);
      // Two writes of one value are no race.
      if (How == Use::Write && Other == Use::Write)
        Disputed &= (*P.Values[N])[Index] ^ Value;
      if (Time.isOpen(Earlier) && Disputed &&
          !haveOneAuthor(Earlier, Now, Time))
        Found = {Earlier, Other};
    }
  }

  // The first stays while it is open, unless its author does the same again.
  auto &Planes = P.Accesses[size_t(How)];
  Access First = at(Planes[0], Index);
  size_t Slot = Time.isOpen(First) && (!haveOneAuthor(First, Now, Time) ||
                                       (First.Bytes & ~Now.Bytes) != 0);
  at(Planes[Slot], Index) = Now;
  if (How == Use::Write)
    at(P.Values[Slot], Index) = Value;
  return Found;
}

void History::setUnset(uint32_t Address, uint8_t Bytes) {
  at(Pages[Address / PageBytes].States, Address % PageBytes / 4) =
      Bytes | Written;
}

void History::forgetValues() {
  for (Page &P : Pages)
    if (P.States)
      P.States->fill(0);
}

} // namespace r600::card
