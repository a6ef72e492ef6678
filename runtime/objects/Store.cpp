// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Keeps track of who has which bytes, and moves them.

#include "objects/Store.h"
#include <bit>

namespace r600::opencl {

using pipe::Place;

Store::Store(Context &Owner, size_t Bytes)
    : Owner(&Owner), Bytes(Bytes), Holders{{0, 0}, {Bytes, 0}} {}

pipe::Resource &Store::copyOn(Device &D) {
  if (!Copies.contains(&D))
    Copies[&D] =
        Owner->attempt([&] { return D.Screen->createResource(Bytes); });
  return *Copies[&D];
}

void Store::pinHostCopy(Device &D) {
  Pinned = Owner->attempt([&] { return D.Screen->createStaging(Bytes); });
  PinnedOn = &D;
  Host = Pinned->Data;
}

uint8_t *Store::host() {
  constexpr size_t PageBytes = 4096;
  if (!Host) {
    size_t Alignment = Bytes < PageBytes ? pipe::BaseAlignment : PageBytes;
    OwnHost.reset(static_cast<uint8_t *>(
        std::aligned_alloc(Alignment, alignUp(Bytes, Alignment))));
    Host = OwnHost.get();
  }
  require(Host, CL_OUT_OF_HOST_MEMORY,
          "the host has no room for a copy of the object");
  return Host;
}

void Store::useHostMemory(uint8_t *Data) {
  Host = Data;
  setHolders(0, Bytes, OnHost);
}

void Store::setHostLayout(Place OnTheHost, Place Card, pipe::Extent Size) {
  HostLayout = {OnTheHost, Card, Size};
}

uint8_t *Store::initialize() {
  setHolders(0, Bytes, OnHost);
  return host();
}

uint8_t *Store::expose() {
  std::lock_guard Guard(Lock);
  IsExposed = true;
  return host();
}

void Store::setHolders(size_t Begin, size_t End, uint32_t Now) {
  auto SplitAt = [&](size_t At) {
    uint32_t Old = std::prev(Holders.upper_bound(At))->second;
    return Holders.try_emplace(At, Old).first;
  };
  auto First = SplitAt(Begin), After = SplitAt(End);
  for (auto Part = First; Part != After; ++Part)
    if (Part->second == OnHost)
      BytesOnlyOnHost -= std::next(Part)->first - Part->first;
  if (Now == OnHost)
    BytesOnlyOnHost += End - Begin;
  Holders.erase(First, After);
  if (After == Holders.begin() || std::prev(After)->second != Now)
    Holders[Begin] = Now;
  if (End != Bytes && After->second == Now)
    Holders.erase(After);
}

void Store::transfer(pipe::Context &Work, Device &D, size_t Begin, size_t End,
                     bool ToHost) {
  Layout Part = HostLayout.value_or(Layout{
      Place::onHost(host() + Begin), {nullptr, Begin}, {End - Begin, 1, 1}});
  if (PinnedOn == &D)
    Part.Host = {Pinned.get(), Begin};
  Part.Card.Of = &copyOn(D);
  Work.copy(ToHost ? Part.Host : Part.Card, ToHost ? Part.Card : Part.Host,
            Part.Size);
}

/// The bytes pass through memory of their own. The host's copy may be mapped,
/// and hold writes that no card has seen.
void Store::relay(Runner &R, Device &From, size_t Begin, size_t End) {
  constexpr size_t PieceBytes = 16 << 20;
  std::vector<uint8_t> Piece(std::min(End - Begin, PieceBytes));
  std::unique_ptr<pipe::Context> Reader = From.Screen->createContext();
  for (size_t At = Begin; At < End; At += PieceBytes) {
    pipe::Extent Size = {std::min(End - At, PieceBytes), 1, 1};
    Reader->copy(Place::onHost(Piece.data()), {&copyOn(From), At}, Size);
    Reader->finish();
    R.Work->copy({&copyOn(R.Target), At}, Place::onHost(Piece.data()), Size);
  }
}

void Store::fetch(Runner &R, uint32_t From, uint32_t To, size_t Begin,
                  size_t End) {
  if (From & (OnHost | 1U << R.Target.Index))
    return transfer(*R.Work, R.Target, Begin, End, /*ToHost=*/To == OnHost);
  Device &Other = *allDevices()[std::countr_zero(From)];
  // If the other card fails, that must not fail the commands before.
  R.Work->finish();
  if (To != OnHost)
    return relay(R, Other, Begin, End);
  std::unique_ptr<pipe::Context> Reader = Other.Screen->createContext();
  transfer(*Reader, Other, Begin, End, /*ToHost=*/true);
  Reader->finish();
}

void Store::claim(Runner &R, uint32_t Where, size_t Begin, size_t End,
                  Access How) {
  // Memory with other pitches moves only as a whole.
  if (HostLayout && End - Begin != Bytes)
    return claim(R, Where, 0, Bytes, std::min(How, Modify));
  while (Begin != End) {
    auto After = Holders.upper_bound(Begin);
    size_t Stop = std::min(After->first, End);
    uint32_t Old = std::prev(After)->second;
    if (Old != 0 && !(Old & Where) && How != Replace) {
      fetch(R, Old, Where, Begin, Stop);
      // Another card may take the bytes from there as soon as the lock is free.
      if (Owner->Devices.size() > 1)
        R.Work->finish();
    }
    uint32_t Now = How == Read ? Old | Where : Where;
    if (Now != Old) {
      setHolders(Begin, Stop, Now);
      R.remember({shared_from_this(), Begin, Stop, Old});
    }
    Begin = Stop;
  }
}

pipe::Resource &Store::claimOnDevice(Runner &R, size_t Begin, size_t End,
                                     Access How) {
  std::lock_guard Guard(Lock);
  // If there is no room, the holders must stay as they are.
  R.Work->makeResident(copyOn(R.Target));
  claim(R, 1U << R.Target.Index, Begin, End, How);
  return copyOn(R.Target);
}

pipe::Resource &Store::claimForTransfer(Runner &R, size_t Begin, size_t End,
                                        Access How) {
  std::unique_lock Guard(Lock);
  // Once a card may have newer bytes, to bring them here could overwrite a
  // mapping.
  if (PinnedOn != &R.Target || !Copies.empty()) {
    Guard.unlock();
    return claimOnDevice(R, Begin, End, How);
  }
  claim(R, OnHost, Begin, End, How);
  return *Pinned;
}

void Store::claimOnHost(Runner &R, size_t Begin, size_t End, Access How) {
  std::lock_guard Guard(Lock);
  claim(R, OnHost, Begin, End, How);
}

void Store::restore(size_t Begin, size_t End, uint32_t Old) {
  std::lock_guard Guard(Lock);
  setHolders(Begin, End, Old);
}

void Store::trim() {
  std::lock_guard Guard(Lock);
  // Another card may yet take back a claim, and need it then.
  if (!OwnHost || IsExposed || Owner->Devices.size() > 1 ||
      BytesOnlyOnHost != 0)
    return;
  for (auto &Part : Holders)
    Part.second &= ~OnHost;
  OwnHost.reset();
  Host = nullptr;
}

} // namespace r600::opencl
