// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Statistics and traces.

#include "Observers.h"
#include "SourceLines.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace r600::tools {

void printStatistics(const card::Statistics &S, const isa::Chip &C) {
  auto Ratio = [](uint64_t Part, uint64_t Whole) {
    return Whole == 0 ? 0 : double(Part) / double(Whole);
  };
  outs() << formatv(
      "wavefronts  {0}\nbundles     {1}\nslot use    {2:F2} of {3}\n"
      "fetches     {4}\nwrites      {5}\ndivergence  {6:P1} of lanes idle\n",
      S.Wavefronts, S.Bundles, Ratio(S.AluInstructions, S.Bundles),
      C.has(isa::Chip::Cayman) ? 4 : 5, S.Fetches, S.Writes,
      Ratio(S.ValidLanes - S.ActiveLanes, S.ValidLanes));
  const timing::Estimate &T = S.Time;
  outs() << formatv("estimate    {0:F1} us on {1}, bound by {2}\n"
                    "occupancy   {3:F1} wavefronts a SIMD, limited by {4}\n"
                    "ALUs        {5:P0} busy, {6:P0} stalled by LDS\n"
                    "memory      {7:P0} of the bandwidth; of cached reads, "
                    "{8:P0} hit L1 and {9:P0} L2\n",
                    T.Nanoseconds / 1e3, C.Name, T.Bound, T.Resident.Wavefronts,
                    T.Resident.Limit, T.AluBusy, T.LdsStalled, T.Bandwidth,
                    T.L1Hits, T.L2Hits);
}

card::Trace makeTrace(std::array<uint64_t, 3> Item, StringRef Binary,
                      uint32_t KernelOffset) {
  auto Lines = std::make_shared<SourceLines>(Binary);
  return {Item, [=, Last = std::string()](
                    uint32_t Address, const std::string &Instruction,
                    std::span<const uint32_t> Results) mutable {
            if (auto Line = Lines->find(KernelOffset + Address);
                Line && std::exchange(Last, Line->place()) != Line->place())
              outs() << "; " << Last << '\n';
            outs() << formatv(Results.empty() ? "{0:x-4}  {1}"
                                              : "{0:x-4}  {1,-56} =",
                              Address, Instruction);
            for (uint32_t Value : Results)
              outs() << ' ' << format_hex(Value, 10);
            outs() << '\n';
          }};
}

} // namespace r600::tools
