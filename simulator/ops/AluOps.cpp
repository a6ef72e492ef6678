// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What each ALU instruction computes, on the widest vectors that the host has.

#include "simulator/ops/Handlers.h"
#include <algorithm>
#include <cfloat>
#include <cmath>
#include <numbers>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simulator/ops/AluOps.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace r600::card::ops::HWY_NAMESPACE {
namespace {

#include "simulator/ops/Vectors.inc"

// How a function of vectors becomes a handler.

/// A source, which takes the type that the function asks for.
struct Bits {
  VU Value;
  HWY_INLINE operator VU() const { return Value; }
  HWY_INLINE operator VI() const { return hn::BitCast(DI, Value); }
  HWY_INLINE operator VF() const { return hn::BitCast(DF, Value); }
};

template <auto F> class Application {
public:
  HWY_INLINE Application(const Op &O, const Wave &W)
      : A(W, O, 0), B(W, O, 1), C(W, O, 2) {}

  HWY_INLINE auto at(size_t Lane) const {
    if constexpr (std::is_invocable_v<decltype(F), Bits>)
      return F(Bits{A.at(Lane)});
    else if constexpr (std::is_invocable_v<decltype(F), Bits, Bits>)
      return F(Bits{A.at(Lane)}, Bits{B.at(Lane)});
    else
      return F(Bits{A.at(Lane)}, Bits{B.at(Lane)}, Bits{C.at(Lane)});
  }

private:
  SourceRow A, B, C;
};

template <auto F> HWY_FLATTEN const Op *blend(const Op *O, Wave &W) {
  Application<F> Result(*O, W);
  uint32_t *Dst = W.row(O->Dst);
  LaneMask Lanes = W.WriteMasks[O->Mask];
  for (size_t Lane = 0; Lane != NumLanes; Lane += VectorLanes)
    blendInto(Dst + Lane, hn::BitCast(DU, Result.at(Lane)), Lanes >> Lane);
  R600_CONTINUE_AT(O + 1);
}

template <auto F> HWY_FLATTEN const Op *map(const Op *O, Wave &W) {
  if (HWY_UNLIKELY(W.WriteMasks[O->Mask] != AllLanes))
    R600_TAIL_CALL return blend<F>(O, W);
  Application<F> Result(*O, W);
  uint32_t *Dst = W.row(O->Dst);
#pragma GCC unroll 4
  for (size_t Lane = 0; Lane != NumLanes; Lane += VectorLanes)
    hn::Store(hn::BitCast(DU, Result.at(Lane)), DU, Dst + Lane);
  R600_CONTINUE_AT(O + 1);
}

template <auto F> HWY_FLATTEN const Op *predicate(const Op *O, Wave &W) {
  Application<F> Result(*O, W);
  LaneMask True = 0;
#pragma GCC unroll 4
  for (size_t Lane = 0; Lane != NumLanes; Lane += VectorLanes)
    True |= toBits(Result.at(Lane)) << Lane;

  LaneMask Lanes = W.lanes(*O);
  if (O->Immediate & SetsActiveLanes)
    W.NextActive = W.Active & (True | ~Lanes);
  if (O->Immediate & SetsPredicate) {
    True = (True & Lanes) | (W.WriteMasks[PredicateTrue] & ~Lanes);
    W.WriteMasks[PredicateTrue] = (W.Active & True) | ~W.Valid;
    W.WriteMasks[PredicateFalse] = (W.Active & ~True) | ~W.Valid;
  }
  R600_CONTINUE_AT(O + 1);
}

/// For what Highway lacks. The compiler vectorizes most of these loops.
template <auto F>
constexpr auto EachLane = [](VU A, VU B, VU C) HWY_ATTR {
  HWY_ALIGN uint32_t X[VectorLanes], Y[VectorLanes], Z[VectorLanes];
  hn::Store(A, DU, X);
  hn::Store(B, DU, Y);
  hn::Store(C, DU, Z);
  for (unsigned I = 0; I != VectorLanes; ++I)
    X[I] = F(X[I], Y[I], Z[I]);
  return hn::Load(DU, X);
};

constexpr hn::ScalableTag<uint64_t> DW;

/// Exchanges the odd lanes of \p Low with the even ones of \p High. That turns
/// the halves of doubles into the doubles of the even and the odd lanes, and
/// back.
HWY_INLINE void transpose(VU &Low, VU &High) {
  VU Down = hn::BitCast(DU, hn::ShiftRight<32>(hn::BitCast(DW, Low)));
  VU Up = hn::BitCast(DU, hn::ShiftLeft<32>(hn::BitCast(DW, High)));
  Low = hn::OddEven(Up, Low);
  High = hn::OddEven(High, Down);
}

constexpr hn::ScalableTag<double> DD;
using VD = hn::Vec<decltype(DD)>;

/// Takes and yields the bits of doubles, which lie in two rows each.
template <auto F> HWY_FLATTEN const Op *mapWide(const Op *O, Wave &W) {
  const SourceRow Highs[] = {{W, O[0], 0}, {W, O[0], 1}, {W, O[0], 2}},
                  Lows[] = {{W, O[1], 0}, {W, O[1], 1}, {W, O[1], 2}};
  uint32_t *HighDst = W.row(O[0].Dst), *LowDst = W.row(O[1].Dst);
  LaneMask Lanes = W.WriteMasks[O->Mask];
  for (size_t Lane = 0; Lane != NumLanes; Lane += VectorLanes) {
    VD Even[3], Odd[3];
#pragma GCC unroll 3
    for (unsigned N = 0; N != 3; ++N) {
      VU High = Highs[N].at(Lane), Low = Lows[N].at(Lane);
      transpose(Low, High);
      Even[N] = hn::BitCast(DD, Low);
      Odd[N] = hn::BitCast(DD, High);
    }
    VU Low = hn::BitCast(DU, F(Even[0], Even[1], Even[2]));
    VU High = hn::BitCast(DU, F(Odd[0], Odd[1], Odd[2]));
    transpose(Low, High);
    if (HWY_LIKELY(Lanes == AllLanes)) {
      hn::Store(High, DU, HighDst + Lane);
      hn::Store(Low, DU, LowDst + Lane);
    } else {
      blendInto(HighDst + Lane, High, Lanes >> Lane);
      blendInto(LowDst + Lane, Low, Lanes >> Lane);
    }
  }
  R600_CONTINUE_AT(O + 2);
}

template <auto F>
constexpr auto EachDouble = [](VD A, VD B, VD C) HWY_ATTR {
  constexpr unsigned Count = VectorLanes / 2;
  HWY_ALIGN double X[Count], Y[Count], Z[Count];
  HWY_ALIGN uint64_t Results[Count];
  hn::Store(A, DD, X);
  hn::Store(B, DD, Y);
  hn::Store(C, DD, Z);
  for (unsigned I = 0; I != Count; ++I)
    Results[I] = std::bit_cast<uint64_t>(F(X[I], Y[I], Z[I]));
  return hn::Load(DW, Results);
};

// Floating point.

HWY_INLINE VF splat(float Value) { return hn::Set(DF, Value); }
HWY_INLINE VU splatBits(uint32_t Value) { return hn::Set(DU, Value); }
HWY_INLINE VU bitsOf(auto Value) { return hn::BitCast(DU, Value); }
HWY_INLINE VF oneIf(auto Mask) { return hn::IfThenElseZero(Mask, splat(1)); }
HWY_INLINE VU onesIf(auto Mask) {
  return hn::VecFromMask(DU, hn::RebindMask(DU, Mask));
}
HWY_INLINE auto differs(VF A, VF B) { return hn::Not(A == B); }

HWY_INLINE VF fused(VF A, VF B, VF C) {
#if HWY_NATIVE_FMA
  return hn::MulAdd(A, B, C);
#else
  constexpr auto Scalar = [](uint32_t X, uint32_t Y, uint32_t Z) {
    return asBits(std::fma(asFloat(X), asFloat(Y), asFloat(Z)));
  };
  return hn::BitCast(DF, EachLane<Scalar>(bitsOf(A), bitsOf(B), bitsOf(C)));
#endif
}

/// In the legacy product, zero wins over infinity and NaN.
HWY_INLINE VF legacyProduct(VF A, VF B) {
  return hn::IfThenZeroElse(hn::Or(A == splat(0), B == splat(0)), A * B);
}

/// MAX and MIN give back an operand as it is. If they compared that itself, the
/// compiler would use the host's own instructions, which flush a denormal.
HWY_INLINE VF forComparing(VF X) {
  auto HasExponent = (bitsOf(X) & splatBits(0x7F800000)) != splatBits(0);
  return hn::IfThenElseZero(hn::RebindMask(DF, HasExponent), X);
}

// The approximate instructions, rounded to nearest. RoundedOps.cpp has the
// other ways.

HWY_INLINE VF computeInDoubles(VF X, auto Function) {
  HWY_ALIGN float Narrow[VectorLanes];
  HWY_ALIGN double Wide[VectorLanes];
  hn::Store(X, DF, Narrow);
  std::copy_n(Narrow, VectorLanes, Wide);
  for (double *Half : {Wide, Wide + (VectorLanes / 2)})
    hn::Store(Function(hn::Load(DD, Half)), DD, Half);
  std::copy_n(Wide, VectorLanes, Narrow);
  return hn::Load(DF, Narrow);
}

HWY_INLINE VF reciprocal(VF X) { return splat(1) / X; }

HWY_INLINE VF reciprocalRoot(VF X) {
  return computeInDoubles(
      X, [](VD Wide) HWY_ATTR { return hn::Set(DD, 1) / hn::Sqrt(Wide); });
}

HWY_INLINE VF clampInfinity(VF X) {
  return hn::IfThenElse(hn::IsInf(X), hn::CopySign(splat(FLT_MAX), X), X);
}

HWY_INLINE VF zeroInfinity(VF X) {
  return hn::IfThenElse(hn::IsInf(X), hn::CopySign(splat(0), X), X);
}

HWY_INLINE VF exp2(VF X) {
  VF Bounded =
      hn::IfThenElse(hn::Abs(X) < splat(200), X, hn::CopySign(splat(200), X));
  VF Whole = roundToEven(Bounded);
  VF OfRest = computeInDoubles(Bounded - Whole, [](VD Rest) HWY_ATTR {
    return hn::Exp(DD, Rest * hn::Set(DD, std::numbers::ln2));
  });
  auto PowerOfTwo = [](VI N) HWY_ATTR {
    return hn::BitCast(DF, hn::ShiftLeft<23>(N + hn::Set(DI, 127)));
  };
  VI Exponent = hn::ConvertTo(DI, Whole);
  VI Half = hn::ShiftRight<1>(Exponent);
  VF R = OfRest * PowerOfTwo(Half) * PowerOfTwo(Exponent - Half);
  return hn::IfThenElse(hn::IsNaN(X), X, R);
}

HWY_INLINE VF log2(VF X) {
  VF Special = hn::IfThenElse(X == splat(0), splat(-INFINITY),
                              hn::IfThenElse(X > splat(0), X, splat(NAN)));
  VF Usual =
      computeInDoubles(X, [](VD Wide) HWY_ATTR { return hn::Log2(DD, Wide); });
  return hn::IfThenElse(hn::And(X > splat(0), hn::IsFinite(X)), Usual, Special);
}

/// SIN and COS count in turns. Beyond 256 of them they see zero. Returns at
/// most half a turn either way.
HWY_INLINE VF dropWholeTurns(VF Turns) {
  return hn::IfThenZeroElse(hn::Abs(Turns) > splat(256),
                            Turns - roundToEven(Turns));
}

HWY_INLINE VD sineOfTurns(VD Turns) {
  return hn::Sin(DD, Turns * hn::Set(DD, 2 * std::numbers::pi));
}

HWY_INLINE VF sine(VF Turns) {
  // Folded, so that half a turn gives zero exactly.
  VF Rest = dropWholeTurns(Turns);
  VF Folded = hn::IfThenElse(hn::Abs(Rest) > splat(0.25),
                             hn::CopySign(splat(0.5), Rest) - Rest, Rest);
  VF Sine = computeInDoubles(Folded, sineOfTurns);
  return hn::IfThenElse(Turns == splat(0), hn::CopySign(Sine, Turns), Sine);
}

HWY_INLINE VF cosine(VF Turns) {
  return computeInDoubles(dropWholeTurns(Turns), [](VD Rest) HWY_ATTR {
    return sineOfTurns(hn::Set(DD, 0.25) - hn::Abs(Rest));
  });
}

// Conversions.

/// NaN counts as the infinity of its sign.
HWY_INLINE VI saturateToInt(VF Whole, VF Sign) {
  VI Largest = hn::Set(DI, INT32_MAX);
  VI Bound = Largest ^ hn::ShiftRight<31>(hn::BitCast(DI, Sign));
  auto Fits = hn::Abs(Whole) < splat(0x1p31F);
  return hn::IfThenElse(hn::RebindMask(DI, Fits),
                        hn::ConvertTo(DI, hn::IfThenElseZero(Fits, Whole)),
                        Bound);
}

/// FLT_TO_INT keeps the low bits of a number that is too large.
HWY_INLINE VI wrapToInt(VF Whole) {
  VF Wrapped = Whole - (roundToEven(Whole * splat(0x1p-32F)) * splat(0x1p32F));
  Wrapped = hn::IfThenElse(Wrapped == splat(0x1p31F), splat(-0x1p31F), Wrapped);
  VF Number = hn::IfThenElse(hn::IsInf(Whole), Whole,
                             hn::IfThenZeroElse(hn::IsNaN(Whole), Wrapped));
  return saturateToInt(Number, Number);
}

HWY_INLINE VI truncateToInt(VF X) { return wrapToInt(roundToZero(X)); }

HWY_INLINE VF saturate(VF X) {
  return hn::IfThenElseZero(X > splat(0), hn::Min(X, splat(1)));
}

HWY_INLINE float flushed(float X) {
  return std::fabs(X) < FLT_MIN ? std::copysign(0.0F, X) : X;
}

/// The estimates have only the high half of a double.
HWY_INLINE uint64_t estimate(double X) {
  uint64_t Half = std::isfinite(X) ? 1U << 31 : 0;
  return (std::bit_cast<uint64_t>(X) + Half) >> 32 << 32;
}

/// Of two zeros, the negative one is the less.
HWY_INLINE bool isLess(double A, double B) {
  return A < B || (A == B && std::signbit(A));
}

// Integers.

HWY_INLINE VU low5(VU X) { return X & splatBits(31); }
HWY_INLINE VU low24(VU X) { return X & splatBits(0xFFFFFF); }
HWY_INLINE int64_t signed24(uint32_t X) { return int32_t(X << 8) >> 8; }
HWY_INLINE VU lowBits(VU Count) {
  return (splatBits(1) << low5(Count)) - splatBits(1);
}

HWY_INLINE VU signedField(VI A, VU Offset, VU Width) {
  VU Field = bitsOf(A >> hn::BitCast(DI, low5(Offset))) & lowBits(Width);
  VU Sign = hn::ShiftRight<1>(splatBits(1) << low5(Width));
  return (Field ^ Sign) - Sign;
}

HWY_INLINE int byteOf(uint32_t X, unsigned N) { return (X >> (8 * N)) & 0xFF; }

/// The low bit of each byte of \p Round says whether a half goes up.
HWY_INLINE uint32_t averageBytes(uint32_t A, uint32_t B, uint32_t Round) {
  uint32_t Result = 0;
  for (unsigned N = 0; N != 4; ++N)
    Result |= uint32_t(byteOf(A, N) + byteOf(B, N) + (byteOf(Round, N) & 1)) / 2
              << (8 * N);
  return Result;
}

HWY_INLINE uint32_t sumDifferences(uint32_t A, uint32_t B) {
  uint32_t Sum = 0;
  for (unsigned N = 0; N != 4; ++N)
    Sum += std::abs(byteOf(A, N) - byteOf(B, N));
  return Sum;
}

HWY_INLINE uint32_t firstHighBit(uint32_t X) {
  return X == 0 ? UINT32_MAX : std::countl_zero(X);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define VECTOR(Name, Parameters, ...)                                          \
  case Name:                                                                   \
    return map<([] Parameters HWY_ATTR { return __VA_ARGS__; })>
#define PREDICATE(Name, Parameters, ...)                                       \
  case Name:                                                                   \
    return predicate<([] Parameters HWY_ATTR { return __VA_ARGS__; })>
#define SCALAR(Name, ...)                                                      \
  case Name:                                                                   \
    return map<EachLane<([](uint32_t A, uint32_t B, uint32_t C)                \
                             HWY_ATTR { return uint32_t(__VA_ARGS__); })>>
#define WIDE(Name, ...)                                                        \
  case Name:                                                                   \
    return mapWide<EachDouble<([](double A, double B, double C)                \
                                   HWY_ATTR { return __VA_ARGS__; })>>
#define DOUBLE(Name, ...)                                                      \
  case Name:                                                                   \
    return mapWide<([](VD A, VD B, VD C) HWY_ATTR { return __VA_ARGS__; })>
// NOLINTEND(bugprone-macro-parentheses)

using enum isa::AluOp;
using hn::IfThenElse;

Handler findFloat(isa::AluOp Opcode) {
  switch (Opcode) {
    VECTOR(ADD, (VF A, VF B), A + B);
    VECTOR(MUL, (VF A, VF B), legacyProduct(A, B));
    VECTOR(MUL_IEEE, (VF A, VF B), A * B);
    VECTOR(MULADD, (VF A, VF B, VF C), legacyProduct(A, B) + C);
    VECTOR(MULADD_M2, (VF A, VF B, VF C), (legacyProduct(A, B) + C) * splat(2));
    VECTOR(MULADD_M4, (VF A, VF B, VF C), (legacyProduct(A, B) + C) * splat(4));
    VECTOR(MULADD_D2, (VF A, VF B, VF C),
           (legacyProduct(A, B) + C) * splat(0.5));
    VECTOR(MULADD_IEEE, (VF A, VF B, VF C), (A * B) + C);
    VECTOR(FMA, (VF A, VF B, VF C), fused(A, B, C));
    VECTOR(MAX, (VF A, VF B), IfThenElse(forComparing(A) >= B, A, B));
    VECTOR(MIN, (VF A, VF B), IfThenElse(forComparing(A) < B, A, B));
    VECTOR(MAX_DX10, (VF A, VF B),
           IfThenElse(hn::Or(forComparing(A) >= B, hn::IsNaN(B)), A, B));
    VECTOR(MIN_DX10, (VF A, VF B),
           IfThenElse(hn::Or(forComparing(A) < B, hn::IsNaN(B)), A, B));
    VECTOR(SETE, (VF A, VF B), oneIf(A == B));
    VECTOR(SETGT, (VF A, VF B), oneIf(A > B));
    VECTOR(SETGE, (VF A, VF B), oneIf(A >= B));
    VECTOR(SETNE, (VF A, VF B), oneIf(differs(A, B)));
    VECTOR(SETE_DX10, (VF A, VF B), onesIf(A == B));
    VECTOR(SETGT_DX10, (VF A, VF B), onesIf(A > B));
    VECTOR(SETGE_DX10, (VF A, VF B), onesIf(A >= B));
    VECTOR(SETNE_DX10, (VF A, VF B), onesIf(differs(A, B)));
    PREDICATE(PRED_SETE, (VF A, VF B), A == B);
    PREDICATE(PRED_SETGT, (VF A, VF B), A > B);
    PREDICATE(PRED_SETGE, (VF A, VF B), A >= B);
    PREDICATE(PRED_SETNE, (VF A, VF B), differs(A, B));
    VECTOR(CNDE, (VF A, VF B, VF C), IfThenElse(A == splat(0), B, C));
    VECTOR(CNDGT, (VF A, VF B, VF C), IfThenElse(A > splat(0), B, C));
    VECTOR(CNDGE, (VF A, VF B, VF C), IfThenElse(A >= splat(0), B, C));
    VECTOR(FRACT, (VF A), A - roundDown(A));
    VECTOR(TRUNC, (VF A), roundToZero(A));
    VECTOR(CEIL, (VF A), roundUp(A));
    VECTOR(RNDNE, (VF A), roundToEven(A));
    VECTOR(FLOOR, (VF A), roundDown(A));
    VECTOR(EXP_IEEE, (VF A), exp2(A));
    VECTOR(LOG_IEEE, (VF A), log2(A));
    VECTOR(LOG_CLAMPED, (VF A), clampInfinity(log2(A)));
    VECTOR(RECIP_IEEE, (VF A), reciprocal(A));
    VECTOR(RECIP_CLAMPED, (VF A), clampInfinity(reciprocal(A)));
    VECTOR(RECIP_FF, (VF A), zeroInfinity(reciprocal(A)));
    VECTOR(RECIPSQRT_FF, (VF A), zeroInfinity(reciprocalRoot(A)));
    VECTOR(RECIPSQRT_IEEE, (VF A), reciprocalRoot(A));
    VECTOR(RECIPSQRT_CLAMPED, (VF A), clampInfinity(reciprocalRoot(A)));
    VECTOR(SQRT_IEEE, (VF A), hn::Sqrt(A));
    VECTOR(SIN, (VF A), sine(A));
    VECTOR(COS, (VF A), cosine(A));

    VECTOR(FLT_TO_INT, (VF A), wrapToInt(roundToEven(A)));
    VECTOR(FLT_TO_INT_FLOOR, (VF A), saturateToInt(roundDown(A), A));
    VECTOR(
        FLT_TO_INT_RPI, (VF A),
        saturateToInt(roundDown(A) + oneIf(A - roundDown(A) >= splat(0.5)), A));
    SCALAR(UBYTE0_FLT, asBits(byteOf(A, 0)));
    SCALAR(UBYTE1_FLT, asBits(byteOf(A, 1)));
    SCALAR(UBYTE2_FLT, asBits(byteOf(A, 2)));
    SCALAR(UBYTE3_FLT, asBits(byteOf(A, 3)));
    VECTOR(INT_TO_FLT, (VI A), hn::ConvertTo(DF, A));
    SCALAR(FLT_TO_UINT, asFloat(A) >= 0x1p32F ? UINT32_MAX
                        : asFloat(A) >= 1     ? uint32_t(asFloat(A))
                                              : 0);
    SCALAR(UINT_TO_FLT, asBits(float(A)));
    SCALAR(FLT32_TO_FLT16, std::bit_cast<uint16_t>(HostHalf(asFloat(A))));
    SCALAR(FLT16_TO_FLT32, asBits(std::bit_cast<HostHalf>(uint16_t(A))));
  default:
    return nullptr;
  }
}

Handler findDouble(isa::AluOp Opcode) {
  switch (Opcode) {
    DOUBLE(ADD_64, A + B);
    DOUBLE(MUL_64, A * B);
#if HWY_NATIVE_FMA
    DOUBLE(FMA_64, hn::MulAdd(A, B, C));
#else
    WIDE(FMA_64, std::fma(A, B, C));
#endif
    WIDE(MIN_64, isLess(A, B) ? A : B);
    WIDE(MAX_64, isLess(B, A) ? A : B);
    WIDE(FRACT_64, A - std::floor(A));
    WIDE(SETE_64, -uint64_t(A == B));
    WIDE(SETNE_64, -uint64_t(A != B));
    WIDE(SETGT_64, -uint64_t(A > B));
    WIDE(SETGE_64, -uint64_t(A >= B));
    WIDE(RECIP_64, estimate(1 / A));
    WIDE(RECIPSQRT_64, estimate(1 / std::sqrt(A)));
    WIDE(SQRT_64, estimate(std::sqrt(A)));
    WIDE(FLT64_TO_FLT32, uint64_t(asBits(flushed(float(A)))));
    WIDE(FLT32_TO_FLT64,
         double(flushed(asFloat(std::bit_cast<uint64_t>(A) >> 32))));
  default:
    return nullptr;
  }
}

Handler findInteger(isa::AluOp Opcode) {
  switch (Opcode) {
    VECTOR(MOV, (VU A), A);
    VECTOR(AND_INT, (VU A, VU B), A & B);
    VECTOR(OR_INT, (VU A, VU B), A | B);
    VECTOR(XOR_INT, (VU A, VU B), A ^ B);
    VECTOR(NOT_INT, (VU A), hn::Not(A));
    VECTOR(ADD_INT, (VU A, VU B), A + B);
    VECTOR(SUB_INT, (VU A, VU B), A - B);
    VECTOR(ADDC_UINT, (VU A, VU B),
           hn::IfThenElseZero(A + B < A, splatBits(1)));
    VECTOR(SUBB_UINT, (VU A, VU B), hn::IfThenElseZero(A < B, splatBits(1)));
    VECTOR(ASHR_INT, (VI A, VU B), A >> hn::BitCast(DI, low5(B)));
    VECTOR(LSHR_INT, (VU A, VU B), A >> low5(B));
    VECTOR(LSHL_INT, (VU A, VU B), A << low5(B));
    VECTOR(MAX_INT, (VI A, VI B), hn::Max(A, B));
    VECTOR(MIN_INT, (VI A, VI B), hn::Min(A, B));
    VECTOR(MAX_UINT, (VU A, VU B), hn::Max(A, B));
    VECTOR(MIN_UINT, (VU A, VU B), hn::Min(A, B));
    VECTOR(SETE_INT, (VU A, VU B), onesIf(A == B));
    VECTOR(SETNE_INT, (VU A, VU B), hn::Not(onesIf(A == B)));
    VECTOR(SETGT_INT, (VI A, VI B), onesIf(A > B));
    VECTOR(SETGE_INT, (VI A, VI B), hn::Not(onesIf(A < B)));
    VECTOR(SETGT_UINT, (VU A, VU B), onesIf(A > B));
    VECTOR(SETGE_UINT, (VU A, VU B), hn::Not(onesIf(A < B)));
    PREDICATE(PRED_SETE_INT, (VU A, VU B), A == B);
    PREDICATE(PRED_SETNE_INT, (VU A, VU B), hn::Not(A == B));
    PREDICATE(PRED_SETGT_INT, (VI A, VI B), A > B);
    PREDICATE(PRED_SETGE_INT, (VI A, VI B), hn::Not(A < B));
    PREDICATE(PRED_SETGT_UINT, (VU A, VU B), A > B);
    PREDICATE(PRED_SETGE_UINT, (VU A, VU B), hn::Not(A < B));
    VECTOR(CNDE_INT, (VI A, VI B, VI C), IfThenElse(A == hn::Zero(DI), B, C));
    VECTOR(CNDGT_INT, (VI A, VI B, VI C), IfThenElse(A > hn::Zero(DI), B, C));
    VECTOR(CNDGE_INT, (VI A, VI B, VI C), IfThenElse(A < hn::Zero(DI), C, B));
  case MULLO_UINT:
    VECTOR(MULLO_INT, (VU A, VU B), A * B);
    VECTOR(MUL_UINT24, (VU A, VU B), low24(A) * low24(B));
    VECTOR(MULADD_UINT24, (VU A, VU B, VU C), (low24(A) * low24(B)) + C);
    SCALAR(MULHI_INT, (int64_t(int32_t(A)) * int32_t(B)) >> 32);
    SCALAR(MULHI_UINT, (uint64_t(A) * B) >> 32);
    SCALAR(MULHI_UINT24, (uint64_t(A & 0xFFFFFF) * (B & 0xFFFFFF)) >> 32);
    SCALAR(MUL_INT24, signed24(A) * signed24(B));
    SCALAR(MULHI_INT24, (signed24(A) * signed24(B)) >> 32);
    SCALAR(MULADD_INT24, (signed24(A) * signed24(B)) + C);
    SCALAR(RECIP_UINT, A <= 1 ? UINT32_MAX : uint32_t(0x1p32 / A));
    VECTOR(BFM_INT, (VU A, VU B), lowBits(A) << low5(B));
    VECTOR(BFE_UINT, (VU A, VU B, VU C), (A >> low5(B)) & lowBits(C));
    VECTOR(BFE_INT, (VI A, VU B, VU C), signedField(A, B, C));
    VECTOR(BFI_INT, (VU A, VU B, VU C), (A & B) | hn::AndNot(A, C));
    VECTOR(BIT_ALIGN_INT, (VU A, VU B, VU C),
           (B >> low5(C)) | ((A + A) << low5(hn::Not(C))));
    SCALAR(BYTE_ALIGN_INT, (uint64_t(A) << 32 | B) >> (8 * (C & 3)));
    SCALAR(LERP_UINT, averageBytes(A, B, C));
    SCALAR(SAD_ACCUM_UINT, sumDifferences(A, B) + C);
    SCALAR(SAD_ACCUM_HI_UINT, (sumDifferences(A, B) << 16) + C);
    SCALAR(BFREV_INT, reverseBits(A));
    VECTOR(BCNT_INT, (VU A), hn::PopulationCount(A));
    SCALAR(FFBH_UINT, firstHighBit(A));
    SCALAR(FFBH_INT, firstHighBit(int32_t(A) < 0 ? ~A : A));
    SCALAR(FFBL_INT, A == 0 ? -1 : std::countr_zero(A));
  default:
    return nullptr;
  }
}

#undef VECTOR
#undef PREDICATE
#undef SCALAR
#undef WIDE
#undef DOUBLE

Handler selectAlu(isa::AluOp Opcode) {
  for (auto Find : {findInteger, findFloat, findDouble})
    if (Handler Found = Find(Opcode))
      return Found;
  return nullptr;
}

Handler selectSaturate() { return map<saturate>; }
Handler selectTruncateToInt() { return map<truncateToInt>; }

} // namespace
} // namespace r600::card::ops::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#include "simulator/ops/HostVectors.h"

namespace r600::card::ops {

R600_EXPORT(selectAlu);
R600_EXPORT(selectSaturate);
R600_EXPORT(selectTruncateToInt);

Handler findAlu(isa::AluOp Opcode) { return R600_DISPATCH(selectAlu)(Opcode); }
Handler findSaturate() { return R600_DISPATCH(selectSaturate)(); }
Handler findTruncateToInt() { return R600_DISPATCH(selectTruncateToInt)(); }

} // namespace r600::card::ops
#endif
