// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Fast paths for plain loads and stores. Lanes with an address that is
/// misaligned or out of bounds are left to LaneOps.cpp.

#include "card/Handlers.h"
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "card/MemoryOps.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace r600::card::ops::HWY_NAMESPACE {
namespace {

#include "card/Vectors.inc"

enum class Space : uint8_t { Global, Local };

/// The addresses of one vector's lanes, for elements of N values of type T.
/// They count in units of Scale bytes.
template <typename T, unsigned N, unsigned Scale> class Addresses {
public:
  static constexpr uint32_t ElementBytes = sizeof(T) * N;

  HWY_INLINE Addresses(VU Values, LaneMask Lanes, const Surface &Memory)
      : Values(Values), Lanes(Lanes), Memory(Memory) {
    hn::Store(Values, DU, Units);
  }

  /// Returns the element of lane 0, if each next lane's is \p Step further.
  HWY_INLINE uint8_t *progression(uint32_t Step) const {
    uint32_t Pitch = Step * ElementBytes / Scale;
    unsigned First = std::countr_zero(Lanes);
    uint32_t Start = Units[First] - (First * Pitch);
    VU Expected = hn::Set(DU, Start) + (hn::Iota(DU, 0) * hn::Set(DU, Pitch));
    if (!holdsForAll(Values == Expected) || (Start & Misalignment))
      return nullptr;
    return Memory.bytesAt(uint64_t(Start) * Scale,
                          ElementBytes * (1 + (Step * (VectorLanes - 1))));
  }

  HWY_INLINE bool areValid() const {
    if (Memory.Bytes < ElementBytes)
      return false;
    VU Last = hn::Set(DU, (Memory.Bytes - ElementBytes) / Scale);
    VU Aligned = hn::AndNot(hn::Set(DU, Misalignment), Values);
    return holdsForAll(hn::Min(Aligned, Last) == Values);
  }

  HWY_INLINE uint8_t *element(unsigned Lane) const {
    return Memory.Data + (size_t(Units[Lane]) * Scale);
  }

private:
  static constexpr uint32_t Misalignment = (sizeof(T) - 1) / Scale;

  HWY_INLINE bool holdsForAll(auto Mask) const {
    return (Lanes & ~toBits(Mask)) == 0;
  }

  VU Values;
  HWY_ALIGN uint32_t Units[VectorLanes];
  LaneMask Lanes;
  const Surface &Memory;
};

template <typename T, unsigned N>
HWY_INLINE void unpack(const void *Elements, VU (&Values)[N]) {
  const auto *From = static_cast<const T *>(Elements);
  if constexpr (sizeof(T) < 4) {
    hn::Rebind<T, decltype(DI)> Narrow;
    Values[0] = hn::BitCast(DU, hn::PromoteTo(DI, hn::LoadU(Narrow, From)));
  } else if constexpr (N == 1) {
    Values[0] = hn::LoadU(DU, From);
  } else if constexpr (N == 2) {
    hn::LoadInterleaved2(DU, From, Values[0], Values[1]);
  } else {
    hn::LoadInterleaved4(DU, From, Values[0], Values[1], Values[2], Values[3]);
  }
}

template <unsigned N>
HWY_INLINE void pack(const VU (&Values)[N], void *Elements) {
  auto *To = static_cast<uint32_t *>(Elements);
  if constexpr (N == 1)
    hn::StoreU(Values[0], DU, To);
  else if constexpr (N == 2)
    hn::StoreInterleaved2(Values[0], Values[1], DU, To);
  else
    hn::StoreInterleaved4(Values[0], Values[1], Values[2], Values[3], DU, To);
}

template <typename T, unsigned N>
HWY_INLINE bool loadVector(VU Offsets, LaneMask Lanes, const Surface &Memory,
                           VU (&Values)[N]) {
  Addresses<T, N, 1> At(Offsets, Lanes, Memory);
  if (const uint8_t *Consecutive = At.progression(1)) {
    unpack<T>(Consecutive, Values);
  } else if (const uint8_t *Shared = At.progression(0)) {
    for (unsigned I = 0; I != N; ++I)
      Values[I] = hn::Set(
          DU, uint32_t(int64_t{reinterpret_cast<const T *>(Shared)[I]}));
  } else if (!At.areValid()) {
    return false;
  } else if constexpr (N == 1 && sizeof(T) == 4) {
    Values[0] = hn::GatherOffset(
        DU, reinterpret_cast<const uint32_t *>(Memory.Data),
        hn::BitCast(DI, hn::IfThenElseZero(toMask(Lanes), Offsets)));
  } else {
    HWY_ALIGN T Gathered[VectorLanes][N] = {};
    forEachLane(Lanes, [&](unsigned Lane) HWY_ATTR {
      std::memcpy(Gathered[Lane], At.element(Lane), sizeof(T) * N);
    });
    unpack<T>(Gathered, Values);
  }
  return true;
}

template <Space From, typename T, unsigned N>
HWY_FLATTEN const Op *load(const Op *O, Wave &W) {
  const Site &S = W.site(*O);
  const Surface &Memory = From == Space::Local ? W.Lds : W.Surfaces[S.Surface];
  SourceRow Address(W, *O, 0);
  LaneMask Pending = W.lanes(*O);
  LaneMask Writable = W.WriteMasks[O->Mask];
  for (size_t Lane = 0; Lane != NumLanes && Memory.Pitch[0] == 1;
       Lane += VectorLanes) {
    LaneMask Lanes = (Pending >> Lane) & WholeVector;
    VU Values[N];
    if (Lanes == 0 || !loadVector<T>(Address.at(Lane) + hn::Set(DU, S.Offset),
                                     Lanes, Memory, Values))
      continue;
    Pending &= ~(Lanes << Lane);
    for (unsigned I = 0; I != N; ++I)
      if (Writable == AllLanes)
        hn::Store(Values[I], DU, W.row(O[I].Dst) + Lane);
      else
        blendInto(W.row(O[I].Dst) + Lane, Values[I], Lanes);
  }
  if (HWY_UNLIKELY(Pending != 0))
    (From == Space::Local ? accessLds : fetchBuffer)(O, W, Pending);
  R600_CONTINUE_AT(O + (From == Space::Local ? 1 : 4));
}

template <Space To, unsigned N>
HWY_FLATTEN const Op *store(const Op *O, Wave &W) {
  constexpr bool IsLocal = To == Space::Local;
  const Surface &Memory = IsLocal ? W.Lds : W.Surfaces[W.site(*O).Surface];
  SourceRow Address(W, *O, IsLocal ? 0 : 1);
  LaneMask Pending = W.lanes(*O);
  for (size_t Lane = 0; Lane != NumLanes; Lane += VectorLanes) {
    LaneMask Lanes = (Pending >> Lane) & WholeVector;
    if (Lanes == 0)
      continue;
    VU Values[N];
    for (unsigned I = 0; I != N; ++I)
      Values[I] = SourceRow(W, O[I], IsLocal ? 1 : 0).at(Lane);

    Addresses<uint32_t, N, IsLocal ? 1 : 4> At(Address.at(Lane), Lanes, Memory);
    if (uint8_t *Consecutive =
            Lanes == WholeVector ? At.progression(1) : nullptr) {
      pack(Values, Consecutive);
    } else if (At.areValid()) {
      HWY_ALIGN uint32_t Packed[VectorLanes][N];
      pack(Values, Packed);
      forEachLane(Lanes, [&](unsigned I) HWY_ATTR {
        std::memcpy(At.element(I), Packed[I], sizeof(Packed[I]));
      });
    } else {
      continue;
    }
    Pending &= ~(Lanes << Lane);
  }
  if (HWY_UNLIKELY(Pending != 0))
    (IsLocal ? accessLds : accessRat)(O, W, Pending);
  R600_CONTINUE_AT(O + (IsLocal ? 1 : 4));
}

Handler selectFetch(const ElementFormat &Format) {
  const isa::Layout &L = *Format.Layout;
  if (!Format.isRaw() || L.Components == 3)
    return nullptr;
  if (L.ComponentBytes == 4)
    return L.Components == 1   ? load<Space::Global, uint32_t, 1>
           : L.Components == 2 ? load<Space::Global, uint32_t, 2>
                               : load<Space::Global, uint32_t, 4>;
  if (L.Components != 1 || Format.Signed)
    return nullptr;
  return L.ComponentBytes == 1 ? load<Space::Global, uint8_t, 1>
                               : load<Space::Global, uint16_t, 1>;
}

Handler selectLdsAccess(isa::AluOp Opcode) {
  switch (Opcode) {
  case isa::AluOp::LDS_READ_RET:
    return load<Space::Local, uint32_t, 1>;
  case isa::AluOp::LDS_UBYTE_READ_RET:
    return load<Space::Local, uint8_t, 1>;
  case isa::AluOp::LDS_USHORT_READ_RET:
    return load<Space::Local, uint16_t, 1>;
  case isa::AluOp::LDS_WRITE:
    return store<Space::Local, 1>;
  default:
    return nullptr;
  }
}

Handler selectRatStore(unsigned Dwords) {
  return Dwords == 1   ? store<Space::Global, 1>
         : Dwords == 2 ? store<Space::Global, 2>
         : Dwords == 4 ? store<Space::Global, 4>
                       : nullptr;
}

} // namespace
} // namespace r600::card::ops::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace r600::card::ops {

HWY_EXPORT(selectFetch);
HWY_EXPORT(selectLdsAccess);
HWY_EXPORT(selectRatStore);

Handler findFetch(const ElementFormat &Format) {
  return HWY_DYNAMIC_DISPATCH(selectFetch)(Format);
}
Handler findLdsAccess(isa::AluOp Opcode) {
  return HWY_DYNAMIC_DISPATCH(selectLdsAccess)(Opcode);
}
Handler findRatStore(unsigned Dwords) {
  return HWY_DYNAMIC_DISPATCH(selectRatStore)(Dwords);
}

} // namespace r600::card::ops
#endif
