// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Places resources in the next gap that fits, and decides on the size of the
/// pool.

#include "driver/Pool.h"

namespace r600::driver {

/// Nothing lies near address 0, which is the null pointer.
constexpr size_t FirstOffset = 4096;
/// The pool's size is a multiple of this, unless it is at a limit.
constexpr size_t Step = 16 << 20;

/// Textures can start at any multiple of 512. A spare block follows each
/// resource, so that an overrun is not taken for an access to a neighbour.
static size_t footprint(const Resource &R) {
  return alignUp(R.Bytes, 512) + 512;
}

Resource::Resource(Pool &P, size_t Size) : Owner(&P) {
  Bytes = Size;
  std::lock_guard Guard(P.Lock);
  if (FirstOffset + P.Promised + footprint(*this) > P.Device.Info.PoolBytes)
    throw DeviceError(DeviceError::OutOfMemory,
                      format("the device has no room for %zu bytes", Size));
  P.Promised += footprint(*this);
}

Resource::Resource(std::unique_ptr<BufferObject> Staging) {
  Bytes = Staging->Size;
  Data = Staging->Data;
  Where.Buffer = std::move(Staging);
}

Resource::~Resource() {
  if (!Owner)
    return;
  std::lock_guard Guard(Owner->Lock);
  Owner->Promised -= footprint(*this);
  Owner->Placed.erase(Where.Offset);
  // The program may be idle from now on, and never come to trim the pool.
  if (Owner->Promised == 0 && Owner->Storage && Owner->Storage->Size > Step)
    Owner->Storage.reset();
}

size_t Pool::freeBytes() const {
  std::lock_guard Guard(Lock);
  return Device.Info.PoolBytes - FirstOffset - Promised;
}

Pool::Placement Pool::place(Resource &R) {
  std::lock_guard Guard(Lock);
  if (R.Where.Offset != 0 || !R.Owner)
    return HadPlace;
  // Each round tries the gap before Next.
  auto Next = Placed.upper_bound(Rover);
  for (size_t Round = 0; Storage && Round <= Placed.size(); ++Round) {
    size_t Start = FirstOffset;
    if (Next != Placed.begin())
      Start = std::prev(Next)->first + footprint(*std::prev(Next)->second);
    bool IsLast = Next == Placed.end();
    if (Start + footprint(R) <= (IsLast ? Storage->Size : Next->first)) {
      Rover = R.Where.Offset = Start;
      Placed[Start] = &R;
      return GotPlace;
    }
    Next = IsLast ? Placed.begin() : std::next(Next);
  }
  return NoRoom;
}

Location Pool::locate(const Resource *R) const {
  if (R && !R->Owner)
    return R->Where;
  std::lock_guard Guard(Lock);
  return {Storage, R ? R->Where.Offset : 0};
}

bool Pool::isMostlyUnused() const {
  std::lock_guard Guard(Lock);
  if (!Storage || Storage->Size <= Step)
    return false;
  size_t Vram = Device.Info.VramBytes;
  bool FitsVramAgain = Storage->Size > Vram && Promised < Vram / 4 * 3;
  return FitsVramAgain || Promised < Storage->Size / 4;
}

SharedBuffer Pool::makeStorage(size_t Needed) const {
  // Each growth copies the whole pool, but the desktop needs VRAM too.
  size_t Ample = alignUp((FirstOffset + Promised) * 5 / 4, Step);
  Ample = std::min(Ample, Device.Info.PoolBytes);
  // Room to spare is not worth leaving VRAM for.
  if (Needed <= Device.Info.VramBytes)
    Ample = std::min(Ample, Device.Info.VramBytes);
  try {
    return Device.createBuffer(Ample, Domain::Vram);
  } catch (const DeviceError &) {
    return Device.createBuffer(Needed, Domain::Vram);
  }
}

void Pool::repack(const Resource *Newcomer, const Mover &Copy) {
  std::lock_guard Guard(Lock);
  std::vector<Move> Moves;
  std::map<size_t, Resource *> Packed;
  size_t End = FirstOffset;
  for (auto [Offset, R] : Placed) {
    Moves.push_back({End, Offset, R->Bytes});
    Packed.emplace_hint(Packed.end(), End, R);
    End += footprint(*R);
  }
  auto Fresh = makeStorage(End + (Newcomer ? footprint(*Newcomer) : 0));
  // Linux moves the old one to GTT if the card cannot hold both.
  if (!Moves.empty())
    Copy(Fresh, Storage, Moves);
  for (auto [Offset, R] : Packed)
    R->Where.Offset = Offset;
  Placed = std::move(Packed);
  Storage = std::move(Fresh);
  Rover = End;
}

} // namespace r600::driver
