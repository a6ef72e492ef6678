// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Asks the card what no source says. Any answer is news, and none is a
/// failure.

#include "Step.h"
#include <cmath>
#include <numbers>
#include <set>

namespace r600::selftest {

using namespace isa::assembler;
using enum isa::AluOp;

constexpr const char *Absent = "not on this chip";

/// The channel of a literal is its place after the bundle.
static uint32_t literal(unsigned N) { return gpr(Literal, N); }

/// On Cayman a transcendental fills three slots.
static uint32_t approximate(Bench &B, isa::AluOp Op, uint32_t X) {
  Words Slots;
  for (unsigned Chan = 0; Chan != (B.chip().has(isa::Chip::Cayman) ? 3 : 1);
       ++Chan)
    Slots = Slots + op(Op, gpr(0, Chan), {literal(0)});
  return B.compute(bundle(Slots, {X, 0}));
}

static float approximate(Bench &B, isa::AluOp Op, float X) {
  return std::bit_cast<float>(approximate(B, Op, std::bit_cast<uint32_t>(X)));
}

/// Gives the least and the greatest error of a sample.
static std::string
describeErrors(const std::function<double(double Fraction)> &Error) {
  std::set<double> Errors;
  for (unsigned N = 1; N != 256; ++N)
    Errors.insert(Error(std::fmod(N * std::numbers::phi, 1)));
  return format("errs by %+.2f to %+.2f", *Errors.begin(), *Errors.rbegin());
}

static Step observeRounding(const char *Name, isa::AluOp Op,
                            double (*Exact)(double)) {
  return {Name, Risk::Instruction, [=](Bench &B) {
            return describeErrors([&](double Fraction) {
                     auto X = float(1 + (3 * Fraction));
                     return std::ldexp(approximate(B, Op, X) - Exact(X),
                                       23 - std::ilogb(Exact(X)));
                   }) +
                   " ulp";
          }};
}

static std::string observeIntegerReciprocal(Bench &B) {
  if (B.chip().has(isa::Chip::Cayman))
    return Absent;
  return describeErrors([&](double Fraction) {
    auto X = uint32_t(std::exp2(2 + (Fraction * 29)));
    return approximate(B, RECIP_UINT, X) - (0x1p32 / X);
  });
}

static std::string observeWideShifts(Bench &B) {
  std::string Answer = "by 33";
  for (isa::AluOp Op : {LSHL_INT, LSHR_INT, ASHR_INT}) {
    Words Shift = op(Op, gpr(0), {literal(0), literal(1)});
    Answer += format(", %s of 8 gives %u", isa::describe(Op)->Name,
                     uint32_t(B.compute(bundle(Shift, {8, 33}))));
  }
  return Answer;
}

static std::string observeHalfRounding(Bench &B) {
  // Three quarters of the way from the half 0x3C00 to the next.
  constexpr uint32_t Between = 0x3F801800;
  auto Half = uint16_t(B.compute(
      bundle(op(FLT32_TO_FLT16, gpr(0), {literal(0)}), {Between, 0})));
  return Half == 0x3C01   ? "rounds to nearest"
         : Half == 0x3C00 ? "truncates"
                          : format("gives 0x%04X", Half);
}

static std::string observeIndexWrap(Bench &B) {
  // The parameters have the group's width, which is 1, at byte 24.
  constexpr uint32_t Parameters = 3, Index = -4, Offset = 28;
  Words Fetch = load(0, 0, Parameters);
  Fetch[2] = fetch::Offset2(Offset);
  if (!B.chip().has(isa::Chip::Cayman)) {
    Fetch[0] |= fetch::MegaFetchCount(3);
    Fetch[2] |= fetch::MegaFetch2(1);
  }
  auto Found = uint32_t(B.run(Code().compute(set(gpr(0), Index)).read(Fetch)));
  return Found == 1 ? "wraps" : format("gives %u", Found);
}

static std::string observeFilterBits(Bench &B) {
  constexpr size_t Samples = 4096;
  Memory Out = B.makeBuffer(Words(Samples));
  B.launch("filtering", line(Samples, 64),
           {Out, B.makeImage({0, std::bit_cast<uint32_t>(1.0F)}, CL_FLOAT)});
  Words Found = B.readBuffer(Out, Samples);
  return format("%zu values from one texel to the next",
                std::set(Found.begin(), Found.end()).size());
}

static std::string observeOwnScratch(Bench &B) {
  constexpr size_t Items = 1 << 16;
  Memory Lost = B.makeBuffer(Words(Items));
  B.launch("keep_in_scratch", line(Items, 256), {Lost, 7U});
  return format("%zu of %zu work-items kept their values",
                size_t(std::ranges::count(B.readBuffer(Lost, Items), 0U)),
                Items);
}

// The image is the first quarter of a buffer, so nothing else is at risk.
constexpr uint32_t Width = 256, Inside = 1, Beyond = 2;

static Memory makeFencedBuffer(Bench &B) {
  Memory Buffer =
      B.makeBuffer(Words(Width, Inside) + Words(size_t(3) * Width, Beyond));
  // Otherwise only the image's part would go to the card.
  B.readBuffer(Buffer, size_t(4) * Width);
  return Buffer;
}

static std::string observeFetchPastEnd(Bench &B) {
  Memory Out = B.makeBuffer({UINT32_MAX});
  B.launch("read_at", line(1, 1),
           {Out, B.viewAsImage(makeFencedBuffer(B), Width), 2 * Width});
  uint32_t Found = B.readBuffer(Out, 1)[0];
  return Found == Inside   ? "gives the buffer's contents"
         : Found == Beyond ? "gives the memory beyond"
                           : format("gives %u", Found);
}

static std::string observeWritePastEnd(Bench &B) {
  constexpr uint32_t Written = 3;
  Memory Buffer = makeFencedBuffer(B);
  B.launch("write_at", line(1, 1),
           {B.viewAsImage(Buffer, Width), 2 * Width, Written});
  Words After = B.readBuffer(Buffer, size_t(4) * Width);
  size_t At = std::ranges::find(After, Written) - After.begin();
  return At == After.size() ? "is lost"
         : At < Width       ? "lands in the buffer"
                            : "lands beyond it";
}

void addExperiments(Plan &Steps) {
  using enum Risk;
  Steps.insert({observeRounding("probe_recip", RECIP_IEEE,
                                [](double X) { return 1 / X; }),
                observeRounding("probe_recipsqrt", RECIPSQRT_IEEE,
                                [](double X) { return 1 / std::sqrt(X); }),
                observeRounding("probe_sqrt", SQRT_IEEE,
                                [](double X) { return std::sqrt(X); }),
                observeRounding("probe_exp", EXP_IEEE,
                                [](double X) { return std::exp2(X); }),
                observeRounding("probe_log", LOG_IEEE,
                                [](double X) { return std::log2(X); }),
                {"probe_recip_uint", Instruction, observeIntegerReciprocal},
                {"probe_wide_shifts", Instruction, observeWideShifts},
                {"probe_half_rounding", Instruction, observeHalfRounding},
                {"probe_filter_bits", OurState, observeFilterBits},
                {"probe_own_scratch", Scratch, observeOwnScratch},
                {"probe_index_wrap", Edge, observeIndexWrap},
                {"probe_fetch_past_end", Edge, observeFetchPastEnd},
                {"probe_write_past_end", Edge, observeWritePastEnd}});
}

} // namespace r600::selftest
