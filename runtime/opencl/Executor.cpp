// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Decides when commands start, and ends their events.

#include "card/Signals.h"
#include "opencl/Queue.h"
#include <thread>

namespace r600::opencl {

using namespace std::chrono_literals;

void startThread(std::function<void()> Body) {
  std::thread([Body = std::move(Body)] {
    card::blockSignals();
    Body();
  }).detach();
}

Executor::Executor(Device &Target, pipe::Driver &D) : Card(Target, D) {}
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

void Executor::retire(size_t Count, cl_int Result) {
  for (; Count != 0; --Count) {
    Ref<Event> E = std::move(InFlight.front().Event);
    InFlight.pop_front();
    // This lets go of the command's buffers before anyone sees it end.
    E->Work = {};
    E->end(Result);
  }
}

void Executor::retireFinished() {
  Card.settleClaims(/*Failed=*/false);
  while (!InFlight.empty() &&
         InFlight.front().Generation < Card.Work.generation())
    retire(1, CL_COMPLETE);
  if (!InFlight.empty())
    InFlight.front().Event->becomeFirst();
}

static std::string describe(const Command &C) {
  const auto *L = std::get_if<Launch>(&C);
  return L ? "kernel '" + L->Info->Symbol.Name + "': " : "";
}

/// After a failure, all that the batch had is lost.
void Executor::attempt(const std::function<void()> &Step) {
  cl_int Result = CL_OUT_OF_RESOURCES;
  std::string Reason;
  try {
    Step();
    return retireFinished();
  } catch (const Error &E) {
    Result = E.Code;
  } catch (const std::bad_alloc &) {
    Result = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    Reason = "the card has run out of memory";
  } catch (const std::exception &E) {
    Reason = E.what();
  }
  Card.Work.discard();
  Card.settleClaims(/*Failed=*/true);
  retireFinished();
  if (!Reason.empty() && !InFlight.empty()) {
    const Event &Last = *InFlight.back().Event;
    Last.Owner->report((InFlight.size() == 1 ? describe(Last.Work) : "") +
                           Reason,
                       /*IsUrgent=*/true);
  }
  retire(InFlight.size(), Result);
}

void Executor::add(Event &E) {
  bool IsTimed = E.Source->Flags & CL_QUEUE_PROFILING_ENABLE;
  InFlight.push_back({&E, UINT64_MAX});
  attempt([&] {
    if (IsTimed)
      Card.Work.timestamp(E.Times[Event::Started]);
    try {
      Card.add(E.Work, [this] { retireFinished(); });
    } catch (const Error &) {
      // The fault is this command's alone.
      Card.Work.finish();
      throw;
    }
    if (IsTimed)
      Card.Work.timestamp(E.Times[Event::Ended]);
    InFlight.back().Generation = Card.Work.generation();
    // The software card gains nothing by a batch, and can so name what failed.
    if (Card.Target.Driver.info().IsSimulated)
      Card.Work.finish();
  });
}

bool Executor::help(std::unique_lock<std::mutex> &Guard, const Event *Last) {
  if (IsBusy || Ready.empty())
    return false;
  IsBusy = true;
  auto Finish = [this] { attempt([this] { Card.Work.finish(); }); };
  for (bool IsDone = false; !IsDone && !Ready.empty(); Guard.lock()) {
    Ref<Event> Next = std::move(Ready.front());
    Ready.pop_front();
    IsDone = Next == Last;
    Arrivals = 0;
    Next->start(InFlight.empty());
    // Only the submission's end tells whether what it waits for has failed.
    bool IsCancelled = Next->isCancelled();
    Guard.unlock();
    if (IsCancelled) {
      Finish();
      InFlight.push_back({Next, 0});
      retire(1, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    } else {
      add(*Next);
    }
    Next = nullptr;
  }
  Guard.unlock();
  Finish();
  Guard.lock();
  IsBusy = false;
  IsUrged &= !Ready.empty();
  if (!Ready.empty())
    Wake.notify_one();
  Event::wakeWaiters();
  return true;
}

} // namespace r600::opencl
