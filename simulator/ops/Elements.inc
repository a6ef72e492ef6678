// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Moves the elements of one vector's lanes from and to a surface. It follows
/// Vectors.inc.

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
  } else if constexpr (N == 3) {
    hn::LoadInterleaved3(DU, From, Values[0], Values[1], Values[2]);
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

template <unsigned Scale, unsigned N>
HWY_INLINE bool storeVector(VU Units, LaneMask Lanes, const Surface &Memory,
                            const VU (&Values)[N]) {
  Addresses<uint32_t, N, Scale> At(Units, Lanes, Memory);
  if (uint8_t *Consecutive =
          Lanes == WholeVector ? At.progression(1) : nullptr) {
    pack(Values, Consecutive);
    return true;
  }
  if (!At.areValid())
    return false;
  HWY_ALIGN uint32_t Packed[VectorLanes][N];
  pack(Values, Packed);
  forEachLane(Lanes, [&](unsigned I) HWY_ATTR {
    std::memcpy(At.element(I), Packed[I], sizeof(Packed[I]));
  });
  return true;
}

/// Offers each vector's lanes to \p Access, and returns those that it declined.
HWY_INLINE LaneMask forEachVector(LaneMask Pending, auto Access) {
  for (size_t First = 0; First != NumLanes; First += VectorLanes) {
    LaneMask Lanes = (Pending >> First) & WholeVector;
    if (Lanes != 0 && Access(First, Lanes))
      Pending &= ~(Lanes << First);
  }
  return Pending;
}
