// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Scales what the traced wavefronts did to the whole launch.

#include "simulator/timing/Costs.h"
#include <algorithm>

namespace r600::timing {

Costs findCosts(const Machine &M, const isa::Program &P,
                std::span<const uint64_t> Runs, const Sample &Traced) {
  Costs All;
  for (size_t N = 0; N != P.Insts.size(); ++N)
    for (const isa::Bundle &B : P.Insts[N].Bundles)
      for (const isa::AluInst &I : B.Insts)
        All.Cycles[I.Address] +=
            double(Runs[N]) * BundleCycles / AluSlots / double(B.Insts.size());

  std::vector<double> Seen(Runs.size());
  for (const Trace &T : Traced.Waves)
    for (const Trace::Step &Step : T.Steps)
      ++Seen[Step.Instruction];
  // All SIMDs share the ports of the channels.
  double LineCycles = double(M.Board.Simds) / M.Board.MemoryChannels;
  for (const Trace &T : Traced.Waves) {
    auto Weigh = [&](uint32_t N) { return double(Runs[N]) / Seen[N]; };
    for (const Trace::Conflict &C : T.Conflicts)
      All.Cycles[C.Address] += Weigh(C.Instruction) * C.Stalls;
    const Trace::Access *Next = T.Accesses.data();
    for (const Trace::Step &Step : T.Steps)
      for (unsigned N = 0; N != Step.Accesses; ++N, ++Next) {
        double Weight = Weigh(Step.Instruction);
        All.Cycles[Next->Address] +=
            Weight *
            std::max<double>(Next->Cycles, Next->Requests * LineCycles);
        All.MovedBytes += Weight * Next->Requests * LineBytes;
        All.WantedBytes +=
            Weight *
            std::min<unsigned>(Next->Bytes, Next->Requests * LineBytes);
      }
  }
  return All;
}

} // namespace r600::timing
