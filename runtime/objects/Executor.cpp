// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Decides when commands start, and ends their events.

#include "objects/Queue.h"
#include <thread>

namespace r600::opencl {

using namespace std::chrono_literals;

void startThread(std::function<void()> Body) {
  std::thread([Body = std::move(Body)] {
    blockSignals();
    Body();
  }).detach();
}

Executor::Executor(Device &Target) : Card(Target) {}
Executor::~Executor() = default;

void Executor::start() {
  if (!HasThread)
    startThread([this] { serve(); });
  HasThread = true;
}

void Executor::post(Ref<Event> Command) {
  Ready.push_back(std::move(Command));
  if (IsAsleep && !IsBusy)
    Wake.notify_one();
}

void Executor::noteArrival() {
  constexpr size_t Plenty = 256;
  if (++Arrivals == Plenty)
    urge();
}

void Executor::urge() {
  IsUrged = !Ready.empty();
  if (IsUrged && !IsBusy)
    Wake.notify_one();
}

/// While commands keep coming and nobody asks for them, they can share a
/// stream.
void Executor::linger(std::unique_lock<std::mutex> &Guard) {
  constexpr auto Pause = 2ms;
  constexpr unsigned MaxPauses = 25;
  for (unsigned N = 0; N != MaxPauses; ++N) {
    size_t Seen = Arrivals;
    if (Wake.wait_for(Guard, Pause, [&] { return IsUrged && !IsBusy; }) ||
        Arrivals == Seen)
      return;
  }
}

void Executor::serve() {
  for (std::unique_lock Guard(eventLock());;) {
    // Who woke it may have run the command already; more may follow then.
    if (Ready.empty() || IsBusy) {
      IsAsleep = true;
      Wake.wait(Guard);
      IsAsleep = false;
    }
    linger(Guard);
    help(Guard, nullptr);
  }
}

static std::string describe(const Command &C) {
  const auto *L = std::get_if<Launch>(&C);
  return L ? "kernel '" + L->Grid.Kernel->Symbol.Name + "': " : "";
}

void Executor::retireFirst(cl_int Result) {
  Ref<Event> E = std::move(InFlight.front().Event);
  InFlight.pop_front();
  if (auto *L = std::get_if<Launch>(&E->Work); L && L->Progress.Failure) {
    const Fault &F = *L->Progress.Failure;
    E->Owner->report(describe(E->Work) + F.what(), /*IsUrgent=*/true, &F);
    Result = CL_OUT_OF_RESOURCES;
  }
  // This lets go of the command's buffers before anyone sees it end.
  E->Work = {};
  E->end(Result);
}

void Executor::retireFinished() {
  Card.settleClaims(/*Failed=*/false);
  while (!InFlight.empty() &&
         InFlight.front().Generation < Card.Work->generation())
    retireFirst(CL_COMPLETE);
  if (!InFlight.empty())
    InFlight.front().Event->becomeFirst();
}

/// After a failure, all that the batch had is lost.
void Executor::attempt(llvm::function_ref<void()> Step) {
  std::string Reason;
  cl_int Result = toErrorCode(Step, &Reason);
  if (Result == CL_SUCCESS)
    return retireFinished();
  Card.Work->discard();
  Card.settleClaims(/*Failed=*/true);
  retireFinished();
  if (!Reason.empty() && !InFlight.empty()) {
    const Event &Last = *InFlight.back().Event;
    std::string Subject = InFlight.size() == 1 ? describe(Last.Work) : "";
    Last.Owner->report(Subject + Reason, /*IsUrgent=*/true);
  }
  while (!InFlight.empty())
    retireFirst(Result);
}

void Executor::add(Event &E) {
  bool IsTimed = E.Source->Flags & CL_QUEUE_PROFILING_ENABLE;
  InFlight.push_back({&E, UINT64_MAX});
  attempt([&] {
    Card.Work->trimMemory();
    if (IsTimed)
      Card.Work->timestamp(E.Times[Event::Started]);
    try {
      Card.add(E.Work, [this] { retireFinished(); });
    } catch (const Error &) {
      // The fault is this command's alone.
      Card.Work->finish();
      throw;
    }
    if (IsTimed)
      Card.Work->timestamp(E.Times[Event::Ended]);
    InFlight.back().Generation = Card.Work->generation();
  });
}

bool Executor::help(std::unique_lock<std::mutex> &Guard, const Event *Last) {
  if (IsBusy || Ready.empty())
    return false;
  IsBusy = true;
  for (bool IsDone = false; !IsDone && !Ready.empty(); Guard.lock()) {
    Ref<Event> Next = std::move(Ready.front());
    Ready.pop_front();
    IsDone = Next == Last;
    Arrivals = 0;
    Next->start(InFlight.empty());
    bool IsCancelled = Next->hasFailed();
    Guard.unlock();
    if (IsCancelled)
      Next->Work = {};
    add(*Next);
    Next = nullptr;
  }
  Guard.unlock();
  attempt([this] { Card.Work->finish(); });
  Guard.lock();
  IsBusy = false;
  IsUrged &= !Ready.empty();
  if (!Ready.empty())
    Wake.notify_one();
  wakeWaiters();
  return true;
}

} // namespace r600::opencl
