// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Replays the traced wavefronts on the whole chip, event by event. The rest of
/// the launch goes at the pace of the middle of that.

#include "simulator/timing/Estimate.h"
#include "simulator/timing/MemorySystem.h"
#include <numeric>
#include <queue>
#include <tuple>
#include <utility>

namespace r600::timing {

using isa::CfInfo;

namespace {

struct Simd {
  std::array<Unit, AluSlots> Alu;
  Unit Fetcher, Writer;
  unsigned Groups = 0;
};

struct Engine {
  Unit Starter;
  unsigned Wavefronts = 0;
};

struct Group {
  unsigned OnSimd = 0, Running = 0;
  std::vector<unsigned> AtBarrier;
};

struct Wave {
  size_t Step = 0, Access = 0, Request = 0;
  /// The fetches of its clause that are still to go.
  unsigned Pending = 0;
  double DataAt = 0, WrittenAt = 0;
  /// Of the step that it is in.
  double Work = 0;
  bool MeetsBarrier = false;
};

class Replay {
public:
  Replay(const Machine &M, const isa::Program &P, const Footprint &Takes,
         const Sample &Traced);

  Estimate run(std::span<const uint64_t> Runs);

private:
  void wake(unsigned W, double Time) { Events.emplace(Time, W); }
  Group &groupOf(unsigned W) { return Groups[W / Takes.Wavefronts]; }
  Engine &engineOf(unsigned OnSimd) { return Engines[OnSimd % Engines.size()]; }
  void startGroups();
  double request(unsigned W, double Time);
  void fetch(unsigned W);
  void issue(unsigned W);
  void advance(unsigned W);
  void describe(Estimate &E) const;

  const Machine &M;
  const isa::Program &P;
  const Footprint &Takes;
  const std::vector<Trace> &Traces;
  /// By instruction: a rough cost, by which to compare parts of the launch.
  std::vector<double> Work;
  std::vector<bool> HasBarrier;

  unsigned GroupsPerSimd;
  Occupancy Resident;
  std::vector<Simd> Simds;
  std::vector<Engine> Engines;
  MemorySystem Memory;
  std::vector<Group> Groups;
  std::vector<Wave> Waves;
  std::priority_queue<std::pair<double, unsigned>,
                      std::vector<std::pair<double, unsigned>>, std::greater<>>
      Events;
  size_t NextGroup = 0;
  double Now = 0, End = 0, WorkDone = 0, Stalls = 0;
};

} // namespace

std::pair<unsigned, const char *> countGroupsOfSimd(const isa::Chip &C,
                                                    const Footprint &Takes) {
  auto Fitting = [&](unsigned Gprs, unsigned Stack) {
    return C.maxGroupSize(Gprs, Stack) / C.waveSize() / Takes.Wavefronts;
  };
  const std::pair<unsigned, const char *> Limits[] = {
      {GroupsOfSimd, "the size of a group"},
      {Fitting(Takes.Gprs, 0), "GPRs"},
      {Fitting(0, Takes.StackEntries), "the stack"},
      {C.maxLdsDwords() * 4 / std::max(Takes.LdsBytes, 1U), "LDS"}};
  return *std::ranges::min_element(Limits, {},
                                   &std::pair<unsigned, const char *>::first);
}

Replay::Replay(const Machine &M, const isa::Program &P, const Footprint &Takes,
               const Sample &Traced)
    : M(M), P(P), Takes(Takes), Traces(Traced.Waves), Simds(M.Board.Simds),
      Engines(M.Chip.engines()), Memory(M),
      Groups(Traces.size() / Takes.Wavefronts), Waves(Traces.size()) {
  std::tie(GroupsPerSimd, Resident.Limit) = countGroupsOfSimd(M.Chip, Takes);
  Resident.Wavefronts = GroupsPerSimd * Takes.Wavefronts;
  for (auto [OnChip, Limit] :
       {std::pair(size_t(Takes.WavefrontsOfEngine) * Engines.size(),
                  "the chip"),
        {Traces.size(), "the size of the launch"}})
    if (double Each = double(OnChip) / double(Simds.size());
        Each < Resident.Wavefronts)
      Resident = {Each, Limit};

  for (const isa::CfInst &Cf : P.Insts) {
    constexpr size_t BundlesOfAccess = 8;
    bool Writes =
        Cf.Info->Kind == CfInfo::Rat || Cf.Info->Kind == CfInfo::Scratch;
    Work.push_back(double(1 + Cf.Bundles.size() +
                          ((Cf.Fetches.size() + Writes) * BundlesOfAccess)));
    HasBarrier.push_back(
        std::ranges::any_of(Cf.Bundles, [](const isa::Bundle &B) {
          return std::ranges::count(B.Insts, isa::AluOp::GROUP_BARRIER,
                                    &isa::AluInst::Op) != 0;
        }));
  }
}

/// In their order, each on the emptiest SIMD.
void Replay::startGroups() {
  for (; NextGroup != Groups.size(); ++NextGroup) {
    std::optional<unsigned> Best;
    for (unsigned S = 0; S != Simds.size(); ++S) {
      unsigned Held = engineOf(S).Wavefronts;
      bool Fits =
          Held == 0 || (Simds[S].Groups < GroupsPerSimd &&
                        Held + Takes.Wavefronts <= Takes.WavefrontsOfEngine);
      if (Fits && (!Best || Simds[S].Groups < Simds[*Best].Groups))
        Best = S;
    }
    if (!Best)
      return;
    Groups[NextGroup] = {*Best, Takes.Wavefronts, {}};
    ++Simds[*Best].Groups;
    engineOf(*Best).Wavefronts += Takes.Wavefronts;
    for (unsigned N = 0; N != Takes.Wavefronts; ++N)
      wake((NextGroup * Takes.Wavefronts) + N,
           engineOf(*Best).Starter.serve(Now, StartCycles));
  }
}

/// Sends the wavefront's next access, and returns when it is done.
double Replay::request(unsigned W, double Time) {
  const Trace::Access &A = Traces[W].Accesses[Waves[W].Access++];
  double Done = Time;
  for (unsigned N = 0; N != A.Requests; ++N)
    Done =
        std::max(Done, Memory.request(Time, groupOf(W).OnSimd, A.Way,
                                      Traces[W].Requests[Waves[W].Request++]));
  End = std::max(End, Done);
  return Done;
}

/// The next clause starts when all of this one's data are there.
void Replay::fetch(unsigned W) {
  Wave &State = Waves[W];
  double Issued = Now + Traces[W].Accesses[State.Access].Cycles;
  State.DataAt = std::max({State.DataAt, Issued, request(W, Now)});
  wake(W, --State.Pending != 0 ? Issued : State.DataAt + SwitchCycles);
}

void Replay::issue(unsigned W) {
  Wave &State = Waves[W];
  const Trace::Step &Step = Traces[W].Steps[State.Step++];
  const isa::CfInst &Cf = P.Insts[Step.Instruction];
  Simd &On = Simds[groupOf(W).OnSimd];
  State.Work = Work[Step.Instruction];
  State.MeetsBarrier = HasBarrier[Step.Instruction];
  double Cycles = 0, Done = Now;
  for (unsigned N = 0; N != Step.Accesses; ++N)
    Cycles += Traces[W].Accesses[State.Access + N].Cycles;

  if (Cf.Info->Kind == CfInfo::Alu) {
    // A stall holds up both wavefronts, which is as if it were twice as long.
    Stalls += Step.Stalls;
    Done = std::ranges::min_element(On.Alu, {}, &Unit::FreeAt)
               ->serve(Now, double((Cf.Bundles.size() * BundleCycles) +
                                   (size_t(Step.Stalls) * AluSlots)));
  } else if (Cf.Info->Kind == CfInfo::Fetch && Step.Accesses != 0) {
    State.Pending = Step.Accesses;
    return wake(W, On.Fetcher.serve(Now, Cycles) - Cycles);
  } else if (Step.Accesses != 0) {
    double Written = request(W, Now);
    State.WrittenAt = std::max(State.WrittenAt, Written + MemoryLatency);
    Done = std::max(On.Writer.serve(Now, Cycles), Written - WriteSlack);
  } else if (Cf.Op == isa::CfOp::WAIT_ACK) {
    Done = std::max(Now, State.WrittenAt);
  }
  wake(W, Done + SwitchCycles);
}

void Replay::advance(unsigned W) {
  Wave &State = Waves[W];
  if (State.Pending != 0)
    return fetch(W);
  WorkDone += std::exchange(State.Work, 0);
  Group &G = groupOf(W);
  if (std::exchange(State.MeetsBarrier, false)) {
    G.AtBarrier.push_back(W);
  } else if (State.Step != Traces[W].Steps.size()) {
    return issue(W);
  } else if (--G.Running == 0) {
    --Simds[G.OnSimd].Groups;
    engineOf(G.OnSimd).Wavefronts -= Takes.Wavefronts;
    return startGroups();
  }
  if (G.AtBarrier.size() == G.Running)
    for (unsigned Waiting : std::exchange(G.AtBarrier, {}))
      wake(Waiting, Now);
}

void Replay::describe(Estimate &E) const {
  auto Use = [&](const auto &All, auto Busy) {
    double Sum = 0;
    for (const auto &Each : All)
      Sum += Busy(Each);
    return Sum / double(All.size()) / End;
  };
  using Channel = MemorySystem::Channel;
  double Pins =
      Use(Memory.Channels, [](const Channel &C) { return C.Pins.Busy; });
  double Alu = Use(Simds, [](const Simd &S) {
    return (S.Alu[0].Busy + S.Alu[1].Busy) / AluSlots;
  });
  double Complete = 0;
  for (const Channel &C : Memory.Channels)
    Complete = std::max(Complete, C.CompletePath.Busy / End);
  E.LdsStalled = Stalls / double(Simds.size()) / End;
  E.AluBusy = Alu - E.LdsStalled;
  E.Bandwidth = Pins * MemoryEfficiency;
  E.L1Hits =
      double(Memory.L1Hits) / double(std::max<uint64_t>(Memory.CachedReads, 1));
  E.L2Hits =
      double(Memory.L2Hits) / double(std::max<uint64_t>(Memory.CachedReads, 1));

  // Below this, a unit is not what the wavefronts wait for.
  constexpr double Saturated = 0.7;
  bool LinesQueue = Memory.Queued > double(Memory.LinesMoved) * MemoryLatency;
  const std::pair<double, const char *> Candidates[] = {
      {Saturated, LinesQueue ? "channel conflicts" : "latency"},
      {Alu, E.LdsStalled > E.AluBusy ? "LDS bank conflicts" : "the ALUs"},
      {Use(Simds, [](const Simd &S) { return S.Fetcher.Busy; }),
       "the fetch units"},
      {Use(Memory.Channels, [](const Channel &C) { return C.L2Port.Busy; }),
       "L2"},
      {Pins, "bandwidth"},
      {Complete, "the complete path"},
      {Use(Engines, [](const Engine &Each) { return Each.Starter.Busy; }),
       "starting wavefronts"}};
  E.Bound = std::ranges::max_element(Candidates, {},
                                     &std::pair<double, const char *>::first)
                ->second;
}

Estimate Replay::run(std::span<const uint64_t> Runs) {
  double TracedWork = 0;
  for (const Trace &T : Traces)
    for (const Trace::Step &Step : T.Steps)
      TracedWork += Work[Step.Instruction];
  double AllWork =
      std::inner_product(Work.begin(), Work.end(), Runs.begin(), 0.0);

  // When a quarter of the work was done, and three quarters.
  std::array<double, 2> Marks = {};
  for (startGroups(); !Events.empty();) {
    unsigned W = Events.top().second;
    Now = Events.top().first;
    Events.pop();
    for (unsigned N : {0, 1})
      if (WorkDone < TracedWork * (0.25 + (0.5 * N)))
        Marks[N] = Now;
    advance(W);
  }
  End = std::max(End, Now);

  Estimate E{.Resident = Resident};
  double Cycles =
      End + ((AllWork - TracedWork) * (Marks[1] - Marks[0]) / (TracedWork / 2));
  E.Nanoseconds = Cycles * 1e3 / M.Board.Megahertz;
  describe(E);
  return E;
}

Estimate estimate(const Machine &M, const isa::Program &P,
                  const Footprint &Group, std::span<const uint64_t> Runs,
                  const Sample &Traced) {
  return Replay(M, P, Group, Traced).run(Runs);
}

} // namespace r600::timing
