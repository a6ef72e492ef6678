// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Fast paths for plain loads and stores. Lanes with an address that is
/// misaligned or out of bounds are left to LaneOps.cpp.

#include "simulator/ops/Handlers.h"
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simulator/ops/MemoryOps.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace r600::card::ops::HWY_NAMESPACE {
namespace {

#include "simulator/ops/Vectors.inc"

#include "simulator/ops/Elements.inc"

enum class Space : uint8_t { Global, Local };

template <Space From>
HWY_INLINE const Surface &surfaceOf(const Op &O, const Wave &W) {
  return From == Space::Local ? W.Lds : W.Surfaces[W.site(O).Surface];
}

template <Space In> constexpr unsigned OpElements = In == Space::Local ? 1 : 4;

template <Space From, typename T, unsigned N>
HWY_FLATTEN HWY_NOINLINE const Op *load(const Op *O, Wave &W) {
  const Surface &Memory = surfaceOf<From>(*O, W);
  SourceRow Address(W, *O, 0);
  VU Offset = hn::Set(DU, W.site(*O).Offset);
  bool IsUnmasked = W.WriteMasks[O->Mask] == AllLanes;
  LaneMask Pending = W.lanes(*O);
  if (Memory.Pitch[0] == 1)
    Pending =
        forEachVector(Pending, [&](size_t First, LaneMask Lanes) HWY_ATTR {
          VU Values[N];
          if (!loadVector<T>(Address.at(First) + Offset, Lanes, Memory, Values))
            return false;
          for (unsigned I = 0; I != N; ++I)
            if (IsUnmasked)
              hn::Store(Values[I], DU, W.row(O[I].Dst) + First);
            else
              blendInto(W.row(O[I].Dst) + First, Values[I], Lanes);
          return true;
        });
  if (HWY_UNLIKELY(Pending != 0))
    (From == Space::Local ? accessLds : fetchBuffer)(O, W, Pending);
  R600_CONTINUE_AT(O + OpElements<From>);
}

/// Returns where lane 0 has its element, if each next lane's is \p Pitch
/// further and all lie in \p Memory. Addresses count in units of \p Scale
/// bytes.
template <uint32_t Pitch, uint32_t Bytes, uint32_t Scale = 1>
HWY_INLINE uint8_t *findProgression(const Op &O, const Wave &W, unsigned Source,
                                    uint32_t Offset, const Surface &Memory) {
  uint32_t First = W.source(O, Source, 0);
  if (W.source(O, Source, NumLanes - 1) - First !=
      (NumLanes - 1) * Pitch / Scale)
    return nullptr;
  SourceRow Address(W, O, Source);
  VU Steps = hn::Iota(DU, 0) * hn::Set(DU, Pitch / Scale),
     Differences = hn::Zero(DU);
  for (uint32_t Lane = 0; Lane != NumLanes; Lane += VectorLanes)
    Differences = Differences | ((Address.at(Lane) - Steps) ^
                                 hn::Set(DU, First + (Lane * Pitch / Scale)));
  uint64_t Start = uint64_t(First + Offset) * Scale;
  return hn::AllTrue(DU, Differences == hn::Zero(DU)) && Start % 4 == 0
             ? Memory.bytesAt(Start, ((NumLanes - 1) * Pitch) + Bytes)
             : nullptr;
}

/// The wavefronts after this one will likely go on where it ends.
template <uint32_t Bytes> HWY_INLINE void prefetchBeyond(const uint8_t *Data) {
  constexpr uintptr_t Distance = 2048, Line = 64;
  for (uintptr_t At = 0; At != Bytes; At += Line) {
    uintptr_t Ahead = uintptr_t(Data) + Distance + At;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it may be past the buffer.
    __builtin_prefetch(reinterpret_cast<void *>(Ahead));
  }
}

/// Takes a whole wavefront, and returns false unless all its addresses are
/// valid.
HWY_INLINE bool gather(const Op *O, const Wave &W, uint32_t Offset,
                       const Surface &Memory) {
  SourceRow Address(W, *O, 0);
  VU Highest = hn::Zero(DU), Combined = hn::Zero(DU);
  for (size_t Lane = 0; Lane != NumLanes; Lane += VectorLanes) {
    VU At = Address.at(Lane) + hn::Set(DU, Offset);
    Highest = hn::Max(Highest, At);
    Combined = Combined | At;
  }
  if (Memory.Bytes < 4 ||
      !hn::AllFalse(
          DU, hn::Or(Highest > hn::Set(DU, std::min<uint32_t>(Memory.Bytes - 4,
                                                              INT32_MAX)),
                     (Combined & hn::Set(DU, 3)) != hn::Zero(DU))))
    return false;
  const auto *Dwords = reinterpret_cast<const uint32_t *>(Memory.Data);
  for (size_t Lane = 0; Lane != NumLanes; Lane += VectorLanes) {
    VI At = hn::BitCast(DI, Address.at(Lane) + hn::Set(DU, Offset));
    hn::Store(hn::GatherOffset(DU, Dwords, At), DU, W.row(O->Dst) + Lane);
  }
  return true;
}

/// Neighbouring lanes often read neighbouring dwords, in some order. Then a
/// vector's values are a permutation of the window at its first lane's address,
/// and one test serves the whole wavefront.
HWY_INLINE bool permute(const Op *O, const Wave &W, uint32_t Offset,
                        const Surface &Memory) {
  constexpr unsigned Vectors = NumLanes / VectorLanes;
  constexpr uint32_t HalfWindow = VectorLanes * 4;
  if (Memory.Bytes < 2 * HalfWindow)
    return false;
  SourceRow Address(W, *O, 0);
  uint32_t LastStart = Memory.Bytes - (2 * HalfWindow);
  const uint32_t *Windows[Vectors];
  VU Distances[Vectors];
  VU Combined = hn::Zero(DU);
  for (unsigned I = 0; I != Vectors; ++I) {
    uint32_t Start =
        std::min(W.source(*O, 0, I * VectorLanes) + Offset, LastStart) & ~3U;
    Windows[I] = reinterpret_cast<const uint32_t *>(Memory.Data + Start);
    Distances[I] = Address.at(I * VectorLanes) + hn::Set(DU, Offset - Start);
    Combined = Combined | Distances[I];
  }
  auto AllWithin = [&](uint32_t Bytes) HWY_ATTR {
    return hn::AllTrue(DU, hn::AndNot(hn::Set(DU, Bytes - 4), Combined) ==
                               hn::Zero(DU));
  };
  auto Pick = [&](const uint32_t *Half, VU Distance) HWY_ATTR {
    VU Index = hn::ShiftRight<2>(Distance) & hn::Set(DU, VectorLanes - 1);
    return hn::TableLookupLanes(hn::LoadU(DU, Half),
                                hn::IndicesFromVec(DU, Index));
  };

  uint32_t *Dst = W.row(O->Dst);
  if (AllWithin(HalfWindow)) {
    for (size_t I = 0; I != Vectors; ++I)
      hn::Store(Pick(Windows[I], Distances[I]), DU, Dst + (I * VectorLanes));
  } else if (AllWithin(2 * HalfWindow)) {
    for (size_t I = 0; I != Vectors; ++I)
      hn::Store(
          hn::IfThenElse(hn::TestBit(Distances[I], hn::Set(DU, HalfWindow)),
                         Pick(Windows[I] + VectorLanes, Distances[I]),
                         Pick(Windows[I], Distances[I])),
          DU, Dst + (I * VectorLanes));
  } else {
    return false;
  }
  return true;
}

template <Space From, unsigned N>
HWY_FLATTEN const Op *loadDwords(const Op *O, Wave &W) {
  const Surface &Memory = surfaceOf<From>(*O, W);
  if (W.WriteMasks[O->Mask] != AllLanes || Memory.Pitch[0] != 1)
    R600_TAIL_CALL return load<From, uint32_t, N>(O, W);
  constexpr uint32_t Bytes = N * 4;
  uint32_t Offset = From == Space::Local ? 0 : W.site(*O).Offset;
  if (const uint8_t *Data =
          findProgression<Bytes, Bytes>(*O, W, 0, Offset, Memory)) {
    if (From == Space::Global)
      prefetchBeyond<Bytes * NumLanes>(Data);
    for (size_t Lane = 0; Lane != NumLanes; Lane += VectorLanes) {
      VU Values[N];
      unpack<uint32_t>(Data + (Lane * Bytes), Values);
      for (unsigned I = 0; I != N; ++I)
        hn::Store(Values[I], DU, W.row(O[I].Dst) + Lane);
    }
  } else if (const uint8_t *Shared =
                 findProgression<0, Bytes>(*O, W, 0, Offset, Memory)) {
    for (unsigned I = 0; I != N; ++I) {
      VU Value = hn::Set(DU, reinterpret_cast<const uint32_t *>(Shared)[I]);
      uint32_t *Dst = W.row(O[I].Dst);
      for (size_t Lane = 0; Lane != NumLanes; Lane += VectorLanes)
        hn::Store(Value, DU, Dst + Lane);
    }
  } else if (N != 1 ||
             !(permute(O, W, Offset, Memory) || gather(O, W, Offset, Memory))) {
    R600_TAIL_CALL return load<From, uint32_t, N>(O, W);
  }
  R600_CONTINUE_AT(O + OpElements<From>);
}

template <Space To, unsigned N>
HWY_FLATTEN const Op *store(const Op *O, Wave &W) {
  constexpr bool IsLocal = To == Space::Local;
  const Surface &Memory = surfaceOf<To>(*O, W);
  auto Read = [&](size_t First, VU(&Values)[N]) HWY_ATTR {
    for (unsigned I = 0; I != N; ++I)
      Values[I] = SourceRow(W, O[I], IsLocal ? 1 : 0).at(First);
  };
  constexpr uint32_t Bytes = N * 4;
  if (uint8_t *Data = W.lanes(*O) != AllLanes
                          ? nullptr
                          : findProgression<Bytes, Bytes, IsLocal ? 1 : 4>(
                                *O, W, IsLocal ? 0 : 1, 0, Memory)) {
    if (!IsLocal)
      prefetchBeyond<Bytes * NumLanes>(Data);
    for (size_t Lane = 0; Lane != NumLanes; Lane += VectorLanes) {
      VU Values[N];
      Read(Lane, Values);
      pack(Values, Data + (Lane * Bytes));
    }
    R600_CONTINUE_AT(O + OpElements<To>);
  }

  SourceRow Address(W, *O, IsLocal ? 0 : 1);
  LaneMask Pending =
      forEachVector(W.lanes(*O), [&](size_t First, LaneMask Lanes) HWY_ATTR {
        VU Values[N];
        Read(First, Values);
        return storeVector<IsLocal ? 1 : 4>(Address.at(First), Lanes, Memory,
                                            Values);
      });
  if (HWY_UNLIKELY(Pending != 0))
    (IsLocal ? accessLds : accessRat)(O, W, Pending);
  R600_CONTINUE_AT(O + OpElements<To>);
}

Handler selectFetch(const ElementFormat &Format) {
  const isa::Layout &L = *Format.Layout;
  if (!Format.isRaw())
    return nullptr;
  if (L.ComponentBytes == 4)
    return std::array{loadDwords<Space::Global, 1>,
                      loadDwords<Space::Global, 2>,
                      loadDwords<Space::Global, 3>,
                      loadDwords<Space::Global, 4>}[L.Components - 1];
  if (L.Components != 1 || Format.Signed)
    return nullptr;
  return L.ComponentBytes == 1 ? load<Space::Global, uint8_t, 1>
                               : load<Space::Global, uint16_t, 1>;
}

Handler selectLdsAccess(isa::AluOp Opcode) {
  switch (Opcode) {
  case isa::AluOp::LDS_READ_RET:
    return loadDwords<Space::Local, 1>;
  case isa::AluOp::LDS_UBYTE_READ_RET:
    return load<Space::Local, uint8_t, 1>;
  case isa::AluOp::LDS_USHORT_READ_RET:
    return load<Space::Local, uint16_t, 1>;
  case isa::AluOp::LDS_WRITE:
    return store<Space::Local, 1>;
  default:
    return findLdsUpdate(Opcode);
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
#include "simulator/ops/HostVectors.h"

namespace r600::card::ops {

R600_EXPORT(selectFetch);
R600_EXPORT(selectLdsAccess);
R600_EXPORT(selectRatStore);

Handler findFetch(const ElementFormat &Format) {
  return R600_DISPATCH(selectFetch)(Format);
}
Handler findLdsAccess(isa::AluOp Opcode) {
  return R600_DISPATCH(selectLdsAccess)(Opcode);
}
Handler findRatStore(unsigned Dwords) {
  return R600_DISPATCH(selectRatStore)(Dwords);
}

} // namespace r600::card::ops
#endif
