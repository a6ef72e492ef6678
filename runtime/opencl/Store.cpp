// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Keeps track of who has which bytes, and moves them.

#include "opencl/Store.h"
#include "card/Options.h"
#include <bit>

namespace r600::opencl {

using pipe::Place;

Store::Store(Context &Owner, size_t Bytes)
    : Owner(&Owner), Bytes(Bytes), Holders{{0, 0}, {Bytes, 0}} {}

Store::~Store() {
  for (Device *D : allDevices())
    if (Addresses[D->Index] != 0)
      D->Driver.pool().release({Addresses[D->Index], uint32_t(Bytes)});
}

uint32_t Store::allocate(Device &D) {
  try {
    if (Addresses[D.Index] == 0)
      Addresses[D.Index] = D.Driver.pool().allocate(Bytes).Offset;
    return Addresses[D.Index];
  } catch (const std::bad_alloc &) {
    Owner->report(format("the device has no room for %zu bytes", Bytes));
    throw Error{CL_MEM_OBJECT_ALLOCATION_FAILURE};
  }
}

uint32_t Store::addressOn(Device &D) {
  std::lock_guard Guard(Lock);
  return allocate(D);
}

void Store::pinHostCopy(Device &D) {
  try {
    Pinned = D.Driver.winsys().createBuffer(Bytes, pipe::Domain::Gtt);
  } catch (const std::bad_alloc &) {
    Owner->report(format("GTT has no room for %zu bytes", Bytes));
    throw Error{CL_MEM_OBJECT_ALLOCATION_FAILURE};
  }
  PinnedOn = &D;
  Host = Pinned->Data;
}

uint8_t *Store::host() {
  constexpr size_t PageBytes = 4096;
  if (!Host) {
    size_t Alignment = Bytes < PageBytes ? pm4::AddressUnit : PageBytes;
    OwnHost.reset(static_cast<uint8_t *>(
        std::aligned_alloc(Alignment, alignUp(Bytes, Alignment))));
    Host = OwnHost.get();
  }
  require(Host, CL_OUT_OF_HOST_MEMORY);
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
  auto After =
      Holders.try_emplace(End, std::prev(Holders.upper_bound(End))->second)
          .first;
  Holders.erase(Holders.lower_bound(Begin), After);
  if (After == Holders.begin() || std::prev(After)->second != Now)
    Holders[Begin] = Now;
  if (End != Bytes && After->second == Now)
    Holders.erase(After);
}

void Store::transfer(pipe::Batch &B, Device &D, size_t Begin, size_t End,
                     bool ToHost) {
  Layout Part = HostLayout.value_or(
      Layout{Place::onHost(host() + Begin), {Begin}, {End - Begin, 1, 1}});
  if (PinnedOn == &D)
    Part.Host = {Begin, 0, 0, Place::InBuffer, Pinned.get()};
  Part.Card.Address += Addresses[D.Index];
  B.copy(ToHost ? Part.Host : Part.Card, ToHost ? Part.Card : Part.Host,
         Part.Size);
}

/// The bytes pass through memory of their own. The host's copy may be mapped,
/// and hold writes that no card has seen.
void Store::relay(Runner &R, Device &From, size_t Begin, size_t End) {
  constexpr size_t PieceBytes = 16 << 20;
  std::vector<uint8_t> Piece(std::min(End - Begin, PieceBytes));
  pipe::Batch Reader(From.Driver);
  for (size_t At = Begin; At < End; At += PieceBytes) {
    pipe::Extent Size = {std::min(End - At, PieceBytes), 1, 1};
    Reader.copy(Place::onHost(Piece.data()), {Addresses[From.Index] + At},
                Size);
    Reader.finish();
    R.Work.copy({Addresses[R.Target.Index] + At}, Place::onHost(Piece.data()),
                Size);
  }
}

void Store::fetch(Runner &R, uint32_t From, uint32_t To, size_t Begin,
                  size_t End) {
  if (From & (OnHost | 1U << R.Target.Index))
    return transfer(R.Work, R.Target, Begin, End, /*ToHost=*/To == OnHost);
  Device &Other = *allDevices()[std::countr_zero(From)];
  // If the other card fails, that must not fail the commands before.
  R.Work.finish();
  if (To != OnHost)
    return relay(R, Other, Begin, End);
  pipe::Batch Reader(Other.Driver);
  transfer(Reader, Other, Begin, End, /*ToHost=*/true);
  Reader.finish();
}

/// So that a checked kernel can tell what it reads before anything wrote it.
static void markUnset(Runner &R, size_t Begin, size_t End) {
  const card::Options *Card = R.Target.Driver.winsys().cardOptions();
  Begin = alignUp(Begin, 4);
  if (Card && Card->Probe && Begin + 4 <= End)
    R.Work.fill({Begin},
                std::bit_cast<std::array<uint8_t, 4>>(card::UnsetPattern),
                {(End - Begin) / 4 * 4, 1, 1});
}

void Store::claim(Runner &R, uint32_t Where, size_t Begin, size_t End,
                  Access How) {
  // Memory with other pitches moves only as a whole.
  if (HostLayout && End - Begin != Bytes)
    return claim(R, Where, 0, Bytes, std::min(How, Modify));
  while (Begin != End) {
    auto After = Holders.upper_bound(Begin);
    size_t Stop = std::min(After->first, End);
    uint32_t Old = std::prev(After)->second, Now = Old | Where;
    if (Old != 0 && !(Old & Where) && How != Replace) {
      fetch(R, Old, Where, Begin, Stop);
      // Another card may take the bytes from there as soon as the lock is free.
      if (Owner->Devices.size() > 1)
        R.Work.finish();
    }
    if (Old == 0 && Where != OnHost && How != Replace && !HostLayout)
      markUnset(R, Addresses[R.Target.Index] + Begin,
                Addresses[R.Target.Index] + Stop);
    Now = How == Read ? Now : Where;
    if (Now != Old) {
      setHolders(Begin, Stop, Now);
      R.remember({shared_from_this(), Begin, Stop, Old});
    }
    Begin = Stop;
  }
}

Place Store::claimInPool(Runner &R, size_t Begin, size_t End, Access How) {
  std::lock_guard Guard(Lock);
  Place Start{allocate(R.Target)};
  R.Work.reachPool(Start.Address + End);
  claim(R, 1U << R.Target.Index, Begin, End, How);
  return Start;
}

Place Store::claimForTransfer(Runner &R, size_t Begin, size_t End, Access How) {
  std::unique_lock Guard(Lock);
  // Once a card may have newer bytes, to bring them here could overwrite a
  // mapping.
  if (PinnedOn != &R.Target || Addresses != decltype(Addresses){}) {
    Guard.unlock();
    return claimInPool(R, Begin, End, How);
  }
  claim(R, OnHost, Begin, End, How);
  return {0, 0, 0, Place::InBuffer, Pinned.get()};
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
  auto IsOnlyOnHost = [](auto Part) { return Part.second == OnHost; };
  // Another card may yet take back a claim, and need it then.
  if (!OwnHost || IsExposed || Owner->Devices.size() > 1 ||
      std::ranges::any_of(Holders, IsOnlyOnHost))
    return;
  for (auto &Part : Holders)
    Part.second &= ~OnHost;
  OwnHost.reset();
  Host = nullptr;
}

} // namespace r600::opencl
