// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Runs launches on a pool of threads, and sums up what they executed.

#include "simulator/card/Dispatcher.h"
#include "common/Process.h"
#include <algorithm>

namespace r600::card {

struct Dispatcher::Job {
  const Launch &L;
  Progress Shared;
  std::exception_ptr Failure;
  std::vector<Counter> Counters;
};

static unsigned countWorkers(const Launch &L) {
  // Below this many micro-operations, waking a thread costs more than it gains.
  constexpr uint64_t SmallLaunch = 8000;
  uint64_t Groups = std::min(L.groupCount(), SmallLaunch);
  if (L.Code->HasProbes ||
      (!L.Code->HasLoops &&
       Groups * L.wavesPerGroup() * L.Code->Ops.size() < SmallLaunch))
    return 1;
  return std::min({L.Settings->threads(), unsigned(Groups),
                   MaxWavesInFlight / L.wavesPerGroup()});
}

static void addClause(Statistics &S, const isa::CfInst &Cf, const Counter &C) {
  uint64_t Times = C.Wavefronts;
  S.Opcodes[Cf.Info->Name] += Times;
  S.Bundles += Times * Cf.Bundles.size();
  S.ActiveLanes += C.ActiveLanes * Cf.Bundles.size();
  S.ValidLanes += C.ValidLanes * Cf.Bundles.size();
  for (const isa::Bundle &B : Cf.Bundles)
    for (const isa::AluInst &I : B.Insts) {
      S.AluInstructions += Times;
      S.Opcodes[I.Info->Name] += Times;
      if (I.Relative ||
          std::ranges::any_of(I.sources(), &isa::Source::Relative))
        S.Opcodes["relative"] += Times;
    }
  S.Fetches += Times * Cf.Fetches.size();
  for (const isa::FetchInst &F : Cf.Fetches)
    S.Opcodes[name(F.Op)] += Times;
  if (Cf.Info->Kind == isa::CfInfo::Rat)
    S.Opcodes[std::string("RAT_") + name(Cf.Export.Op)] += Times;
  if (Cf.Info->Kind == isa::CfInfo::Rat ||
      Cf.Info->Kind == isa::CfInfo::Scratch)
    S.Writes += Times;
}

static void report(const Launch &L, std::span<const Counter> Counters,
                   const timing::Sample &Traced) {
  Statistics S;
  S.Wavefronts = L.groupCount() * L.wavesPerGroup();
  for (size_t I = 0; I != Counters.size(); ++I)
    if (Counters[I].Wavefronts != 0)
      addClause(S, L.Code->Program.Insts[I], Counters[I]);
  std::vector<uint64_t> Runs(Counters.size());
  std::ranges::transform(Counters, Runs.begin(), &Counter::Wavefronts);
  S.Time = timing::estimate(
      *L.Model, L.Code->Program,
      {L.wavesPerGroup(), L.Gprs, L.StackEntries, L.LdsBytes, L.WavesOfEngine},
      Runs, Traced);
  if (L.Settings->OnLaunch)
    L.Settings->OnLaunch(S);
  if (L.Settings->OnProfile)
    L.Settings->OnProfile(
        S, timing::findCosts(*L.Model, L.Code->Program, Runs, Traced));
}

void Dispatcher::work(Job &J, Worker &W, unsigned Index) {
  try {
    W.run(J.L, J.Shared, Index);
  } catch (...) {
    if (!J.Shared.Abandoned.exchange(true))
      J.Failure = std::current_exception();
  }
  std::lock_guard Guard(Lock);
  J.Counters.resize(W.Counters.size());
  for (size_t I = 0; I != W.Counters.size(); ++I) {
    J.Counters[I].Wavefronts += W.Counters[I].Wavefronts;
    J.Counters[I].ActiveLanes += W.Counters[I].ActiveLanes;
    J.Counters[I].ValidLanes += W.Counters[I].ValidLanes;
  }
}

void Dispatcher::help(unsigned Index) {
  blockSignals();
  Worker W;
  std::unique_lock Guard(Lock);
  for (uint64_t Seen = 0;;) {
    Posted.wait(Guard, [&] { return Closing || JobsPosted != Seen; });
    if (Closing)
      return;
    Seen = JobsPosted;
    Job *J = Open;
    if (!J || Index >= J->Shared.Workers)
      continue;
    ++Helping;
    Guard.unlock();
    work(*J, W, Index);
    Guard.lock();
    if (--Helping == 0)
      Left.notify_one();
  }
}

void Dispatcher::run(const Launch &L) {
  using Clock = std::chrono::steady_clock;
  Job J{L, {}, {}, {}};
  J.Shared.Workers = countWorkers(L);
  if (L.Settings->counts())
    J.Shared.Traced.emplace(L.groupCount(), L.wavesPerGroup());
  J.Shared.Deadline =
      Clock::now() + duration_cast<Clock::duration>(L.Settings->TimeLimit -
                                                    L.Settings->TimeSpent);
  if (J.Shared.Workers > 1) {
    while (Helpers.size() + 1 < J.Shared.Workers)
      Helpers.emplace_back(&Dispatcher::help, this, Helpers.size() + 1);
    {
      std::lock_guard Guard(Lock);
      Open = &J;
      ++JobsPosted;
    }
    Posted.notify_all();
  }

  work(J, Own, 0);
  {
    // A helper that has not joined by now finds no job.
    std::unique_lock Guard(Lock);
    Open = nullptr;
    Left.wait(Guard, [&] { return Helping == 0; });
  }
  if (J.Failure)
    std::rethrow_exception(J.Failure);
  if (J.Shared.Traced)
    report(L, J.Counters, *J.Shared.Traced);
}

Dispatcher::~Dispatcher() {
  {
    std::lock_guard Guard(Lock);
    Closing = true;
  }
  Posted.notify_all();
  for (std::thread &Helper : Helpers)
    Helper.join();
}

} // namespace r600::card
