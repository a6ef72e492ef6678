// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What the host expects of each kernel of Checks.cl.

#include "Step.h"
#include "Tool.h"
#include <cmath>
#include <numeric>
#include <random>
#include <sys/mman.h>
#include <unistd.h>

namespace r600::selftest {

namespace {

constexpr uint32_t Items = 4096, Group = 256, Slots = 16;

/// A dword that the card must match, or a float that it must come near.
struct Wanted {
  Wanted(uint32_t Bits) : Bits(Bits) {}
  Wanted(double Exact, double Ulps)
      : Bits(std::bit_cast<uint32_t>(float(Exact))), Exact(Exact), Ulps(Ulps) {}

  bool accepts(uint32_t Found) const {
    return Found == Bits ||
           (Ulps != 0 && std::fabs(std::bit_cast<float>(Found) - Exact) <=
                             std::ldexp(Ulps, std::ilogb(Exact) - 23));
  }

  uint32_t Bits;
  double Exact = 0, Ulps = 0;
};
using Results = std::vector<Wanted>;

const Words &noise() {
  static const Words Made = [] {
    Words All(size_t(Items) * 4);
    // NOLINTNEXTLINE(bugprone-random-generator-seed): reports must compare.
    std::ranges::generate(All, std::mt19937(1));
    return All;
  }();
  return Made;
}

/// A work-item's id and its inputs.
struct Item {
  explicit Item(uint32_t I)
      : I(I), A(noise()[size_t(I) * 4]), B(noise()[(I * 4) + 1]),
        C(noise()[(I * 4) + 2]), D(noise()[(I * 4) + 3]) {}

  /// Another of the same group.
  Item neighbour(uint32_t Local) const {
    return Item((I / Group * Group) + (Local % Group));
  }
  uint64_t wide() const { return uint64_t(A) << 32 | B; }

  uint32_t I, A, B, C, D;
};

uint32_t bits(float X) { return std::bit_cast<uint32_t>(X); }
float toFloat(uint32_t X) { return float(int32_t(X)) * 0x1p-28F; }

Results split(std::initializer_list<uint64_t> Values) {
  Results All;
  for (uint64_t Value : Values)
    All.insert(All.end(), {uint32_t(Value), uint32_t(Value >> 32)});
  return All;
}

Results loads(Item W) {
  return {W.D, W.A >> 24, uint32_t(int16_t(W.B)), noise()[W.C % Items]};
}

Results integers(Item W) {
  unsigned By = W.C % 32;
  return {W.A + W.B,
          W.A - W.B,
          W.A * W.B,
          uint32_t(uint64_t(W.A) * W.B >> 32),
          uint32_t(int64_t(int32_t(W.A)) * int32_t(W.B) >> 32),
          W.A << By,
          W.A >> By,
          uint32_t(int32_t(W.A) >> By),
          std::rotl(W.A, int(By)),
          uint32_t(std::countl_zero(W.A >> By)),
          uint32_t(std::popcount(W.A)),
          uint32_t(std::min(int32_t(W.A), int32_t(W.B))),
          (W.A & ~W.C) | (W.B & W.C),
          ((W.A >> 8) * (W.B >> 8)) + W.C};
}

Results shortProducts(Item W) {
  auto Signed = uint32_t(int64_t(int32_t(W.A) >> 8) * (int32_t(W.B) >> 8));
  uint64_t Unsigned = uint64_t(W.A >> 8) * (W.B >> 8);
  return {uint32_t(Unsigned),
          Signed,
          Signed + W.C,
          (W.A & 0xFFFFFF) * (W.B & 0xFFFFFF),
          ((W.A >> 16) * (W.B >> 20)) + W.C,
          uint32_t(int16_t(W.A) * int8_t(W.B)),
          uint32_t(Unsigned >> 32)};
}

Results division(Item W) {
  uint32_t Divisor = (W.B >> (W.C % 32)) | 1;
  auto Signed = int32_t(W.B) >> (W.C % 32) | 1;
  uint64_t Wide = (uint64_t(W.D) << 32 | W.B) >> (W.C % 64) | 1;
  return split(
      {W.A / Divisor, W.A % Divisor, uint32_t(int32_t(W.A | 1) / Signed),
       (W.A >> 9) / ((W.B >> 20) | 1), W.wide() / Wide, W.wide() % Wide});
}

Results floats(Item W) {
  float X = toFloat(W.A), Y = toFloat(W.B), Z = toFloat(W.C);
  return {bits(X + Y),          bits(X * Y),        bits(std::fma(X, Y, Z)),
          bits(std::floor(X)),  bits(std::rint(X)), bits(std::fmin(X, Y)),
          uint32_t(int32_t(X)), bits(float(W.A)),   X < Y};
}

/// The bounds are OpenCL's.
Results functions(Item W) {
  double X = toFloat(W.A), Y = toFloat(W.B >> 1);
  return {{X / Y, 2.5},     {std::sqrt(Y), 3},     {1 / std::sqrt(Y), 2},
          {std::exp(X), 3}, {std::log(Y), 3},      {std::sin(X), 4},
          {std::tan(X), 5}, {std::atan2(X, Y), 6}, {std::pow(Y, X / 4), 16}};
}

Results doubles(Item W) {
  auto Bits = [](double X) { return std::bit_cast<uint64_t>(X); };
  double X = double(W.wide()), Y = double(uint64_t(W.C) << 32 | W.D);
  return split({Bits(X - Y), Bits(X * Y), Bits(std::fma(X, Y, X)), Bits(X / Y),
                Bits(std::sqrt(X)), bits(float(X)), X < Y});
}

Results tables(Item W) {
  constexpr uint32_t Primes[] = {2, 3, 5, 7, 11, 13, 17, 19};
  return {Primes[W.A % 8]};
}

Results branches(Item W) {
  uint32_t X = W.B, Steps = 0;
  for (; Steps != W.A % 32; ++Steps) {
    if (X % 7 == 0)
      break;
    for (uint32_t N = X % 4; N != 0; --N)
      X = X % 2 != 0 ? (X * 3) + noise()[X % Items] : X / 2;
    ++X;
  }
  return {X, Steps};
}

Results longLoop(Item W) {
  uint32_t X = W.A;
  for (uint32_t N = 5000 + (W.B % 64); N != 0; --N)
    X = (X * 5) ^ N;
  return {X};
}

template <unsigned Length> Results array(Item W) {
  auto At = [&](uint32_t N) {
    return N == W.B % Length ? W.C : W.A + (N * W.I);
  };
  return {At(W.D % Length), At(W.B % Length), At(W.C % Length)};
}

Results localMemory(Item W) {
  return {W.neighbour(W.A).B, (W.neighbour(W.C).B >> 8) & 0xFF};
}

/// Of \p Count work-items from \p First on.
Results reduce(uint32_t First, uint32_t Count) {
  uint32_t Sum = 0, Most = 0, Parity = 0;
  for (uint32_t I = First; I != First + Count; ++I) {
    Sum += Item(I).A;
    Most = std::max(Most, Item(I).A);
    Parity ^= Item(I).A;
  }
  return {Sum, Most, Parity};
}

Results localAtomics(Item W) { return reduce(W.neighbour(0).I, Group); }
Results allLocalMemory(Item W) { return {W.neighbour(W.A).B}; }
Results narrowStores(Item W) { return {(W.A & 0xFF) << 8 | W.B << 16}; }
Results rereads(Item W) { return {W.A, W.neighbour(W.B).A}; }
Results atomics(Item W) { return W.I == 0 ? reduce(0, Items) : Results(); }
Results writePaths(Item W) {
  return {W.A + W.B, (W.A & ~0xFFU) | (W.B & 0xFF), W.C};
}

Results atomicResults(Item W) { return {W.D, W.A, W.A + W.B, W.C, W.C}; }

std::string compare(const Words &Found, uint32_t Stride,
                    const std::function<Results(Item)> &Expect) {
  for (uint32_t I = 0; I != Found.size() / Stride; ++I)
    for (uint32_t Slot = 0; const Wanted &Want : Expect(Item(I))) {
      uint32_t Bits = Found[(I * Stride) + Slot];
      if (!Want.accepts(Bits))
        throw std::runtime_error(
            format("result %u of work-item %u is 0x%08X, not 0x%08X", Slot, I,
                   Bits, Want.Bits));
      ++Slot;
    }
  return "right";
}

Memory makeResults(Bench &B) {
  return B.makeBuffer(Words(size_t(Items) * Slots));
}

std::string compare(Bench &B, const Memory &Out,
                    const std::function<Results(Item)> &Expect) {
  return compare(B.readBuffer(Out, size_t(Items) * Slots), Slots, Expect);
}

Step check(const char *Kernel, Risk Level, Results (*Expect)(Item)) {
  return {Kernel, Level, [=](Bench &B) -> std::string {
            if (Expect == doubles && !B.chip().has(isa::Chip::Fp64))
              return "not on this chip";
            Memory Out = makeResults(B), In = B.makeBuffer(noise());
            if (Expect == allLocalMemory)
              B.launch(Kernel, line(Items, Group),
                       {Out, In,
                        LocalBytes{B.chip().maxLdsDwords() * size_t(4)},
                        B.chip().maxLdsDwords()});
            else
              B.launch(Kernel, line(Items, Group), {Out, In});
            return compare(B, Out, Expect);
          }};
}

std::string checkOneStore(Bench &B) {
  Memory Out = B.makeBuffer({0});
  B.launch("one_store", line(1, 1), {Out, 42U});
  return compare(B.readBuffer(Out, 1), 1, [](Item) { return Results{42U}; });
}

std::string checkIds(Bench &B) {
  Memory Out = makeResults(B);
  B.launch("ids", {{16, 16, 16}, {8, 4, 2}}, {Out});
  return compare(B, Out, [](Item W) {
    uint32_t X = W.I % 16, Y = W.I / 16 % 16, Z = W.I / 256;
    return Results{X % 8, Y % 4, Z % 2, X / 8, Y / 4, Z / 2};
  });
}

std::string checkImageReads(Bench &B) {
  constexpr uint32_t Side = 128;
  Memory Out = makeResults(B), In = B.makeBuffer(noise());
  B.launch("image_reads", line(Items, Group),
           {Out, In, B.makeImage(noise(), CL_UNSIGNED_INT32, Side),
            B.viewAsImage(In, Items)});
  return compare(B, Out, [](Item W) {
    // Half of the columns are beyond the edge.
    uint32_t X = W.A % (2 * Side), Row = W.B % Side * Side;
    return Results{noise()[Row + (X % Side)],
                   noise()[Row + std::min(X, Side - 1)],
                   X < Side ? noise()[Row + X] : 0,
                   noise()[Row + Side - 1 - (X % Side)], noise()[W.C % Items]};
  });
}

std::string checkFiltering(Bench &B) {
  Memory Out = B.makeBuffer(Words(4));
  B.launch("filtering", line(4, 4),
           {Out, B.makeImage({bits(1), bits(2)}, CL_FLOAT)});
  return compare(B.readBuffer(Out, 4), 1,
                 [](Item W) { return Results{{1 + (W.I / 4.0), 1 << 16}}; });
}

std::string checkImageWrites(Bench &B) {
  Memory Image = B.makeImage(Words(Items), CL_UNSIGNED_INT32, 64);
  B.launch("image_writes", line(Items, Group), {Image, B.makeBuffer(noise())});
  return compare(B.readImage(Image, 64, 64), 1,
                 [](Item W) { return Results{W.A}; });
}

std::string checkPrintf(Bench &B) {
  int Captured = memfd_create("printf", 0), Terminal = dup(STDOUT_FILENO);
  dup2(Captured, STDOUT_FILENO);
  std::exception_ptr Failure;
  try {
    B.launch("printing", line(1, 1), {42U});
  } catch (const std::exception &) {
    Failure = std::current_exception();
  }
  std::fflush(stdout);
  dup2(Terminal, STDOUT_FILENO);
  std::array<char, 64> Text = {};
  bool IsRight = pread(Captured, Text.data(), Text.size() - 1, 0) > 0 &&
                 Text.data() == std::string_view("42 0x2a 10.5\n");
  close(Captured);
  close(Terminal);
  if (Failure)
    std::rethrow_exception(Failure);
  if (!IsRight)
    throw std::runtime_error(format("it printed '%s'", Text.data()));
  return "right";
}

/// A whole group, with as many registers as AMD's guide allows it.
std::string checkAllRegisters(Bench &B) {
  using namespace isa::assembler;
  unsigned Gprs = 248 / (Group / B.chip().waveSize());
  uint64_t Found =
      B.compute(set(gpr(Gprs - 1), 42) + set(gpr(0, 1), 0) +
                    bundle(op(isa::AluOp::MOV, gpr(0), {gpr(Gprs - 1)})),
                Gprs, Group);
  return compare({uint32_t(Found)}, 1, [](Item) { return Results{42U}; });
}

} // namespace

void addChecks(Plan &Steps) {
  using enum Risk;
  Steps.insert({{"one_store", Known, checkOneStore},
                {"ids", Known, checkIds},
                check("loads", Known, loads),
                check("integers", Known, integers),
                check("short_products", Known, shortProducts),
                check("division", Known, division),
                check("floats", Known, floats),
                check("tables", Known, tables),
                check("branches", Known, branches),
                check("long_loop", Known, longLoop),
                check("functions", Known, functions),
                check("doubles", Known, doubles),
                check("indexed_registers", Known, array<16>),
                check("local_memory", Known, localMemory),
                check("local_atomics", Known, localAtomics),
                check("narrow_stores", Known, narrowStores),
                check("atomics", Known, atomics),
                check("all_local_memory", OurState, allLocalMemory),
                check("rereads", OurState, rereads),
                check("write_paths", OurState, writePaths),
                check("atomic_results", OurState, atomicResults),
                {"image_reads", OurState, checkImageReads},
                {"filtering", OurState, checkFiltering},
                {"image_writes", OurState, checkImageWrites},
                {"printing", OurState, checkPrintf},
                check("scratch", Scratch, array<200>),
                check("much_scratch", Scratch, array<4000>),
                {"all_registers", Edge, checkAllRegisters}});
}

} // namespace r600::selftest
