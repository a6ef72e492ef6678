// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Times the kernels of Timings.cl, by the host's clock.

#include "Step.h"
#include <chrono>
#include <numeric>
#include <random>

namespace r600::selftest {

namespace {

/// More than any chip holds at once, and one wavefront of any chip.
constexpr size_t Crowd = 1 << 16, Alone = 32;
constexpr uint32_t MiB = 1 << 18, KiB = 1 << 8;

struct Timing {
  const char *Name;
  const char *Kernel;
  size_t Items;
  /// What a work-item does in a round, and how often.
  const char *Unit;
  unsigned Count;
  /// For the kernel: a stride, or a footprint in dwords.
  uint32_t Parameter = 0;
};

constexpr Timing Timings[] = {
    {"alu_latency", "chain", Alone, "multiply-add", 64},
    {"alu_one_slot", "chain", Crowd, "multiply-add", 64},
    {"alu_four_slots", "four_chains", Crowd, "multiply-add", 256},
    {"alu_transcendental", "root_chain", Crowd, "square root", 64},
    {"alu_integer_product", "product_chain", Crowd, "product", 64},
    {"alu_double", "double_chain", Crowd, "fused multiply-add", 64},
    {"loop_latency", "bare_loop", Alone, "round", 1},
    {"barrier", "barriers", 256, "barrier", 8},
    {"lds_latency", "local_reads", Alone, "read", 16, 1},
    {"lds_stride_1", "local_reads", Crowd, "read", 16, 1},
    {"lds_stride_4", "local_reads", Crowd, "read", 16, 4},
    {"lds_stride_32", "local_reads", Crowd, "read", 16, 32},
    {"fetch_latency_4k", "chase", Alone, "fetch", 1, 4 * KiB},
    {"fetch_latency_16m", "chase", Alone, "fetch", 1, 16 * MiB},
    {"read_stride_1", "reads", Crowd, "dword", 4, 1},
    {"read_stride_16", "reads", Crowd, "dword", 4, 16},
    {"read_stride_512", "reads", Crowd, "dword", 4, 512},
    {"read_vectors", "vector_reads", Crowd, "dword", 16},
    {"write_fast_path", "writes", Crowd, "dword", 1},
    {"write_vectors", "vector_writes", Crowd, "dword", 4},
    {"write_complete_path", "byte_writes", Crowd, "byte", 1},
    {"atomics_apart", "additions", Crowd, "atomic", 1, 1},
    {"atomics_together", "additions", Crowd / 16, "atomic", 1, 0}};

/// These read through an image, and so through the caches.
constexpr Timing CachedTimings[] = {
    {"cached_latency_4k", "cached_chase", Alone, "fetch", 1, 4 * KiB},
    {"cached_latency_64k", "cached_chase", Alone, "fetch", 1, 64 * KiB},
    {"cached_latency_16m", "cached_chase", Alone, "fetch", 1, 16 * MiB},
    {"cached_read_4k", "cached_reads", Crowd, "dword", 4, 4 * KiB},
    {"cached_read_64k", "cached_reads", Crowd, "dword", 4, 64 * KiB}};

/// Doubles the rounds until they take long enough. Returns the time of one.
double timeRound(double Seconds,
                 const std::function<void(uint32_t Rounds)> &Work) {
  using Clock = std::chrono::steady_clock;
  Work(1);
  for (uint32_t Rounds = 1;; Rounds *= 2) {
    Clock::time_point Start = Clock::now();
    Work(Rounds);
    double Taken = std::chrono::duration<double>(Clock::now() - Start).count();
    if (Taken >= Seconds || Rounds == 1U << 31)
      return Taken / Rounds;
  }
}

/// Links the 64-byte lines of a footprint into one cycle, in no order.
Words makeChain(uint32_t Dwords) {
  constexpr uint32_t Line = 16;
  Words Order(Dwords / Line), Next(Dwords);
  std::iota(Order.begin(), Order.end(), 0);
  // NOLINTNEXTLINE(bugprone-random-generator-seed): all reports are to compare.
  std::ranges::shuffle(Order, std::mt19937(1));
  for (size_t N = 0; N != Order.size(); ++N)
    Next[size_t(Order[N]) * Line] = Order[(N + 1) % Order.size()] * Line;
  return Next;
}

std::string measure(Bench &B, const Timing &T, bool IsCached, double Seconds) {
  std::string_view Kernel = T.Kernel;
  if (Kernel == "double_chain" && !B.chip().has(isa::Chip::Fp64))
    return "not on this chip";
  bool HasFootprint = IsCached || Kernel == "chase";
  Memory Data = B.makeBuffer(HasFootprint ? makeChain(T.Parameter)
                                          : Words(size_t(16) * MiB));
  if (IsCached)
    Data = B.viewAsImage(Data, T.Parameter);
  Memory Out = B.makeBuffer(Words(T.Items));
  double Each =
      timeRound(Seconds,
                [&](uint32_t Rounds) {
                  B.launch(T.Kernel,
                           line(T.Items, std::min<size_t>(T.Items, 256)),
                           {Out, Data, Rounds, T.Parameter});
                }) /
      T.Count;
  return T.Items <= 256
             ? format("%.4g ns for each %s", Each * 1e9, T.Unit)
             : format("%.4g G/s (%s)", double(T.Items) / Each / 1e9, T.Unit);
}

} // namespace

void addTimings(Plan &Steps, double Seconds) {
  Steps.insert({"time_launch", Risk::Timing, [=](Bench &B) {
                  Memory Out = B.makeBuffer({0});
                  return format("%.4g us",
                                1e6 * timeRound(Seconds, [&](uint32_t Rounds) {
                                  while (Rounds-- != 0)
                                    B.launch("one_store", line(1, 1),
                                             {Out, 0U});
                                }));
                }});
  for (const Timing &T : Timings)
    Steps.insert({std::string("time_") + T.Name, Risk::Timing,
                  [=](Bench &B) { return measure(B, T, false, Seconds); }});
  for (const Timing &T : CachedTimings)
    Steps.insert({std::string("time_") + T.Name, Risk::TimingOfOurState,
                  [=](Bench &B) { return measure(B, T, true, Seconds); }});
}

} // namespace r600::selftest
