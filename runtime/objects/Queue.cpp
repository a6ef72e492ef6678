// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Orders commands.

#include "objects/Queue.h"
#include <ranges>

using namespace r600::opencl;

// Threads still use these while the process exits.
static std::mutex &Lock = *new std::mutex;
static std::condition_variable &Changed = *new std::condition_variable;

std::mutex &r600::opencl::eventLock() { return Lock; }
void r600::opencl::wakeWaiters() { Changed.notify_all(); }

static uint64_t now() {
  return std::chrono::nanoseconds(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

/// Nobody can set a user event any more, so its commands must not wait for
/// ever.
_cl_event::~_cl_event() {
  Callbacks.clear();
  if (!Dependents.empty())
    end(/*Result=*/-1);
}

bool _cl_event::sharesCardWith(const Event &Other) const {
  return Source && Other.Source && Source->Target == Other.Source->Target;
}

void _cl_event::dependOn(Event &Other, bool InheritsFailure) {
  PrerequisiteFailed |= InheritsFailure && Other.hasFailed();
  if (Other.Status <= CL_COMPLETE)
    return;
  bool IsBlocked = Other.Status == CL_QUEUED || !sharesCardWith(Other);
  Other.Dependents.push_back({this, InheritsFailure, IsBlocked});
  Blockers += IsBlocked;
}

void _cl_event::advance(cl_int Next) {
  Status = Next;
  std::erase_if(Callbacks, [&](auto &Pending) {
    if (Next <= Pending.first)
      postCallback([Keep = Ref<Event>(this), Call = Pending.second,
                    Told = Next < 0 ? Next : Pending.first] { Call(Told); });
    return Next <= Pending.first;
  });
  for (auto &[Command, InheritsFailure, IsBlocked] : Dependents) {
    Command->PrerequisiteFailed |= InheritsFailure && hasFailed();
    if (!IsBlocked || (Next > CL_COMPLETE && !sharesCardWith(*Command)))
      continue;
    IsBlocked = false;
    if (--Command->Blockers != 0)
      continue;
    Executor &Commands = Command->Source->Target->Commands;
    Commands.post(Command);
    if (Next <= CL_COMPLETE)
      Commands.urge();
  }
}

void _cl_event::start(bool IsFirst) {
  Times[Submitted] = now();
  advance(IsFirst ? CL_RUNNING : CL_SUBMITTED);
}

void _cl_event::becomeFirst() {
  if (Status == CL_RUNNING)
    return;
  std::lock_guard Guard(Lock);
  advance(CL_RUNNING);
}

void _cl_event::end(cl_int Result) {
  std::vector<Dependent> Released;
  std::lock_guard Guard(Lock);
  // What it waits for may have failed in the same stream.
  if (PrerequisiteFailed)
    Result = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  if (Source) {
    Source->Unfinished.erase(InQueue);
    if (Source->Barrier == this)
      Source->Barrier = nullptr;
    if (Result < 0 && !PrerequisiteFailed)
      Source->UnreportedError = Result;
  }
  advance(Result);
  Released.swap(Dependents);
  Changed.notify_all();
}

cl_int _cl_event::wait() {
  std::unique_lock Guard(Lock);
  auto Helps = [&] {
    return Source && Status == CL_QUEUED &&
           Source->Target->Commands.help(Guard, this);
  };
  while (Status > CL_COMPLETE) {
    if (Helps())
      continue;
    Changed.wait(Guard);
  }
  Guard.unlock();
  awaitCallbacks();
  return Status;
}

void _cl_event::addCallback(cl_int Trigger, Callback Call) {
  prepareCallbacks();
  std::unique_lock Guard(Lock);
  cl_int Current = Status;
  // One callback never runs inside another, however long their chain.
  if (Current > Trigger || isInCallback()) {
    Callbacks.emplace_back(Trigger, std::move(Call));
    if (Current <= Trigger)
      advance(Current);
    if (Source)
      Source->Target->Commands.urge();
    return;
  }
  Guard.unlock();
  Call(Current < 0 ? Current : Trigger);
}

void _cl_command_queue::enqueue(cl_command_type Type, WaitList Wait,
                                Command Work, bool Blocking) {
  require((Wait.Count == 0) == !Wait.Events, CL_INVALID_EVENT_WAIT_LIST,
          "the wait list at %p has %u events",
          static_cast<const void *>(Wait.Events), Wait.Count);
  std::span Prerequisites(Wait.Events, Wait.Count);
  for (cl_event E : Prerequisites)
    require(
        Event::from(E, CL_INVALID_EVENT_WAIT_LIST).Owner == Owner,
        CL_INVALID_CONTEXT,
        "an event of the wait list belongs to another context than the queue");

  Ref<Event> New = new Event;
  New->Owner = Owner;
  New->Source = this;
  New->Type = Type;
  New->Status = CL_QUEUED;
  New->Work = std::move(Work);
  New->Times[Event::Queued] = now();
  {
    std::lock_guard Guard(Lock);
    Target->Commands.start();
    for (cl_event E : Prerequisites)
      New->dependOn(*E, /*InheritsFailure=*/true);
    if (Barrier)
      New->dependOn(*Barrier, /*InheritsFailure=*/false);
    bool IsInOrder = !(Flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    bool IsMarker = Type == CL_COMMAND_MARKER || Type == CL_COMMAND_BARRIER;
    New->WaitsForAll = IsMarker && Wait.Count == 0;
    if (!IsInOrder && New->WaitsForAll)
      for (Event *Earlier : Unfinished | std::views::reverse) {
        New->dependOn(*Earlier, /*InheritsFailure=*/false);
        if (Earlier->WaitsForAll)
          break;
      }
    if (IsInOrder || Type == CL_COMMAND_BARRIER)
      Barrier = New.get();
    New->InQueue = Unfinished.insert(Unfinished.end(), New.get());
    if (New->Blockers == 0)
      Target->Commands.post(New);
    Target->Commands.noteArrival();
  }

  if (Blocking) {
    cl_int Result = New->wait();
    cl_int Earlier = UnreportedError.exchange(CL_SUCCESS);
    require(Result == CL_COMPLETE, Result,
            "the command has failed, or one that it waited for");
    require(Earlier == CL_SUCCESS, Earlier,
            "an earlier command of the queue has failed");
  }
  if (Wait.Result)
    *Wait.Result = handOver(New);
}

void _cl_command_queue::flush() const {
  std::lock_guard Guard(Lock);
  Target->Commands.urge();
}

void _cl_command_queue::finish() {
  std::unique_lock Guard(Lock);
  std::vector<Ref<Event>> Pending;
  if (Flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
    Pending.assign(Unfinished.rbegin(), Unfinished.rend());
  else if (Barrier)
    Pending = {Barrier};
  Guard.unlock();
  for (const Ref<Event> &E : Pending)
    E->wait();
  awaitCallbacks();
  cl_int Earlier = UnreportedError.exchange(CL_SUCCESS);
  require(Earlier == CL_SUCCESS, Earlier,
          "an earlier command of the queue has failed");
}
