// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Orders and runs commands.

#include "opencl/Queue.h"
#include <chrono>
#include <condition_variable>

using namespace r600::opencl;

// These guard the links between all events. No command or callback runs under
// the lock.
static std::mutex Lock;
static std::condition_variable &Ended = *new std::condition_variable;

static cl_ulong now() {
  return std::chrono::nanoseconds(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

void _cl_event::dependOn(Event &Other, bool InheritsFailure) {
  if (Other.Status > CL_COMPLETE) {
    Other.Dependents.emplace_back(this, InheritsFailure);
    ++Blockers;
  } else if (Other.Status < 0 && InheritsFailure) {
    PrerequisiteFailed = true;
  }
}

void _cl_event::advance(cl_int Next, Commands &Ready) {
  std::vector<std::pair<cl_int, Callback>> Due;
  {
    std::lock_guard Guard(Lock);
    Status = Next;
    std::erase_if(Callbacks, [&](auto &Pending) {
      if (Next <= Pending.first)
        Due.push_back(Pending);
      return Next <= Pending.first;
    });
    if (Next <= CL_COMPLETE) {
      for (auto &[Dependent, InheritsFailure] : Dependents) {
        Dependent->PrerequisiteFailed |= InheritsFailure && Next < 0;
        if (--Dependent->Blockers == 0)
          Ready.push_back(Dependent);
      }
      Dependents.clear();
      if (Source && Source->Last == this)
        Source->Last = nullptr;
      Ended.notify_all();
    }
  }
  for (auto &[Trigger, Call] : Due)
    Call(Next < 0 ? Next : Trigger);
}

void _cl_event::run(Commands &Ready) {
  cl_int Result = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST;
  if (!PrerequisiteFailed) {
    advance(CL_RUNNING, Ready);
    Times[1] = Times[2] = now();
    Result = Work ? toErrorCode(Work) : CL_COMPLETE;
    Times[3] = Times[4] = now();
    if (Result < 0)
      Source->UnreportedError = Result;
  }
  // This lets go of the command's buffers before anyone sees it end.
  Work = nullptr;
  advance(Result, Ready);
}

void _cl_event::runAll(Commands Ready) {
  while (!Ready.empty()) {
    Ref<Event> Next = std::move(Ready.back());
    Ready.pop_back();
    Next->run(Ready);
  }
}

void _cl_event::complete(cl_int Result) {
  Ref<Event> KeepAlive = this;
  Commands Ready;
  advance(Result, Ready);
  runAll(std::move(Ready));
}

cl_int _cl_event::wait() {
  std::unique_lock Guard(Lock);
  Ended.wait(Guard, [&] { return Status <= CL_COMPLETE; });
  return Status;
}

void _cl_event::addCallback(cl_int Trigger, Callback Call) {
  std::unique_lock Guard(Lock);
  cl_int Current = Status;
  if (Current > Trigger) {
    Callbacks.emplace_back(Trigger, std::move(Call));
    return;
  }
  Guard.unlock();
  Call(Current < 0 ? Current : Trigger);
}

void _cl_command_queue::enqueue(cl_command_type Type, WaitList Wait,
                                Action Work, bool Blocking) {
  require((Wait.Count == 0) == !Wait.Events, CL_INVALID_EVENT_WAIT_LIST);
  std::span Prerequisites(Wait.Events, Wait.Count);
  for (cl_event E : Prerequisites)
    require(Event::from(E, CL_INVALID_EVENT_WAIT_LIST).Owner == Owner,
            CL_INVALID_CONTEXT);

  Ref<Event> Command = new Event;
  Command->Owner = Owner;
  Command->Source = this;
  Command->Type = Type;
  Command->Status = CL_QUEUED;
  Command->Work = std::move(Work);
  Command->Times[0] = now();
  std::unique_lock Guard(Lock);
  for (cl_event E : Prerequisites)
    Command->dependOn(*E, /*InheritsFailure=*/true);
  if (Last)
    Command->dependOn(*Last, /*InheritsFailure=*/false);
  Last = Command.get();
  bool IsReady = Command->Blockers == 0;
  Guard.unlock();

  if (IsReady)
    Event::runAll({Command});
  if (Blocking) {
    cl_int Result = Command->wait();
    cl_int Earlier = UnreportedError.exchange(CL_SUCCESS);
    require(Result == CL_COMPLETE, Result);
    require(Earlier == CL_SUCCESS, Earlier);
  }
  if (Wait.Result)
    *Wait.Result = handOver(Command);
}

void _cl_command_queue::finish() {
  std::unique_lock Guard(Lock);
  Ref<Event> Newest = Last;
  Guard.unlock();
  if (Newest)
    Newest->wait();
  cl_int Earlier = UnreportedError.exchange(CL_SUCCESS);
  require(Earlier == CL_SUCCESS, Earlier);
}
