// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The instructions that only approximate, rounded down or up. No source says
/// which way a real card goes, so code must be right under each.

#include "simulator/card/Launch.h"
#include "simulator/ops/Handlers.h"
#include <cfloat>
#include <cmath>
#include <numbers>

namespace r600::card::ops {

using enum isa::AluOp;

/// SIN and COS count in turns.
static double sine(double Turns, double Phase) {
  // Folded, so that the exact results are exact.
  double Rest = std::remainder(Turns + Phase, 1.0);
  if (std::fabs(Rest) > 0.25)
    Rest = std::copysign(0.5, Rest) - Rest;
  return Turns == 0 && Phase == 0 ? Turns
                                  : std::sin(2 * std::numbers::pi * Rest);
}

static double evaluate(isa::AluOp Opcode, double X) {
  switch (Opcode) {
  case RECIP_64:
  case RECIP_CLAMPED:
  case RECIP_FF:
  case RECIP_IEEE:
    return 1 / X;
  case RECIPSQRT_64:
  case RECIPSQRT_CLAMPED:
  case RECIPSQRT_FF:
  case RECIPSQRT_IEEE:
    return 1 / std::sqrt(X);
  case EXP_IEEE:
    return std::exp2(X);
  case LOG_CLAMPED:
  case LOG_IEEE:
    return std::log2(X);
  case SIN:
    return sine(X, 0);
  case COS:
    return sine(X, 0.25);
  default:
    return std::sqrt(X);
  }
}

/// Drops the low \p Bits of a double's fraction.
static uint64_t roundOff(double Exact, unsigned Bits, Rounding Mode) {
  uint64_t Unit = uint64_t(1) << Bits;
  uint64_t Bias = Mode == Rounding::Up ? Unit - 1 : 0;
  return (std::bit_cast<uint64_t>(Exact) + (std::isfinite(Exact) ? Bias : 0)) &
         -Unit;
}

static uint32_t approximate(isa::AluOp Opcode, uint32_t Source, Rounding Mode) {
  if ((Opcode == SIN || Opcode == COS) && std::fabs(asFloat(Source)) > 256)
    Source = 0;
  if (Opcode == RECIP_UINT) {
    uint64_t Bias = Mode == Rounding::Up ? Source - 1 : 0;
    return Source <= 1 ? UINT32_MAX : ((uint64_t(1) << 32) + Bias) / Source;
  }
  auto Result = float(std::bit_cast<double>(roundOff(
      evaluate(Opcode, asFloat(Source)), DBL_MANT_DIG - FLT_MANT_DIG, Mode)));
  bool Clamps = Opcode == RECIP_CLAMPED || Opcode == RECIPSQRT_CLAMPED ||
                Opcode == LOG_CLAMPED;
  if (std::isinf(Result) &&
      (Clamps || Opcode == RECIP_FF || Opcode == RECIPSQRT_FF))
    Result = std::copysign(Clamps ? FLT_MAX : 0, Result);
  return asBits(Result);
}

template <isa::AluOp Opcode>
static void computeSingle(const Op *O, Wave &W, LaneMask Lanes) {
  forEachLane(Lanes, [&](unsigned Lane) {
    W.row(O->Dst)[Lane] = approximate(Opcode, W.source(*O, 0, Lane),
                                      W.Owner->Settings->Approximations);
  });
}

/// The estimates have only the high half of a double.
template <isa::AluOp Opcode>
static void computeDouble(const Op *O, Wave &W, LaneMask Lanes) {
  forEachLane(Lanes, [&](unsigned Lane) {
    auto X = std::bit_cast<double>(uint64_t(W.source(O[0], 0, Lane)) << 32 |
                                   W.source(O[1], 0, Lane));
    uint64_t Result =
        roundOff(evaluate(Opcode, X), 32, W.Owner->Settings->Approximations);
    W.row(O[0].Dst)[Lane] = Result >> 32;
    W.row(O[1].Dst)[Lane] = Result;
  });
}

void truncateToHalf(const Op *O, Wave &W, LaneMask Lanes) {
  forEachLane(Lanes, [&](unsigned Lane) {
    float Exact = asFloat(W.source(*O, 0, Lane));
    auto Nearest = HostHalf(Exact);
    bool IsTooLarge = std::fabs(float(Nearest)) > std::fabs(Exact);
    W.row(O->Dst)[Lane] = std::bit_cast<uint16_t>(Nearest) - IsTooLarge;
  });
}

Handler findRounded(isa::AluOp Opcode, Rounding Mode) {
#define SINGLE(Name) {Name, byLane<computeSingle<(Name)>>}
#define DOUBLE(Name)                                                           \
  {                                                                            \
    Name, byLane<computeDouble<(Name)>, 2>                                     \
  }
  static constexpr std::pair<isa::AluOp, Handler> Handlers[] = {
      SINGLE(RECIP_IEEE),
      SINGLE(RECIP_CLAMPED),
      SINGLE(RECIPSQRT_IEEE),
      SINGLE(RECIPSQRT_CLAMPED),
      SINGLE(SQRT_IEEE),
      SINGLE(EXP_IEEE),
      SINGLE(LOG_IEEE),
      SINGLE(LOG_CLAMPED),
      SINGLE(SIN),
      SINGLE(COS),
      SINGLE(RECIP_FF),
      SINGLE(RECIPSQRT_FF),
      SINGLE(RECIP_UINT),
      DOUBLE(RECIP_64),
      DOUBLE(RECIPSQRT_64),
      DOUBLE(SQRT_64)};
#undef SINGLE
#undef DOUBLE
  for (auto [Approximate, Run] : Handlers)
    if (Approximate == Opcode && Mode != Rounding::Nearest)
      return Run;
  return nullptr;
}

} // namespace r600::card::ops
