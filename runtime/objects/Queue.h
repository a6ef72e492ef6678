// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Command queues and events.
///
/// A command is ready once all that it waits for has ended, or has gone before
/// it into the stream of the same card.

#ifndef R600_CLOVER_RUNTIME_OBJECTS_QUEUE_H
#define R600_CLOVER_RUNTIME_OBJECTS_QUEUE_H

#include "objects/Command.h"
#include <list>

namespace r600::opencl {

using Event = _cl_event;
using Queue = _cl_command_queue;

/// The last three parameters of most clEnqueue calls.
struct WaitList {
  cl_uint Count;
  const cl_event *Events;
  cl_event *Result;
};

// Events' callbacks run one after another on a thread of their own, so one may
// enqueue, wait or set another, and none holds up a card.

/// Starts the thread if there is none. Throws if it cannot.
void prepareCallbacks();
void postCallback(std::function<void()> Call);

/// Gives those posted so far a moment to run. Programs expect that of a wait,
/// but a callback may also need a lock that the waiting thread holds.
void awaitCallbacks();
bool isInCallback();

} // namespace r600::opencl

struct _cl_command_queue
    : r600::opencl::Object<_cl_command_queue, CL_INVALID_COMMAND_QUEUE> {
  void enqueue(cl_command_type Type, r600::opencl::WaitList Wait,
               r600::opencl::Command Work, bool Blocking = false);
  void flush() const;
  void finish();

  r600::opencl::Ref<_cl_context> Owner;
  _cl_device_id *Target = nullptr;
  cl_command_queue_properties Flags = 0;
  std::vector<cl_queue_properties> Properties;

private:
  friend _cl_event;
  /// Oldest first.
  std::list<_cl_event *> Unfinished;
  /// What all later commands wait for, until it has ended.
  _cl_event *Barrier = nullptr;
  /// A command's failure, until a blocking call has returned it. Otherwise a
  /// program that takes no events would go on with wrong results.
  std::atomic<cl_int> UnreportedError = CL_SUCCESS;
};

struct _cl_event : r600::opencl::Object<_cl_event, CL_INVALID_EVENT> {
  using Callback = std::function<void(cl_int Status)>;
  /// In the order of CL_PROFILING_COMMAND_QUEUED and the names after it.
  enum Moment : uint8_t { Queued, Submitted, Started, Ended, NumMoments };

  ~_cl_event();

  cl_int status() const { return Status; }
  /// Returns the final status.
  cl_int wait();
  /// Of the commands that a card has, only the first counts as running.
  void becomeFirst();
  void end(cl_int Result);
  void addCallback(cl_int Trigger, Callback Call);

  // For the executor, under the event lock.
  void start(bool IsFirst);
  bool hasFailed() const { return PrerequisiteFailed || Status < 0; }

  r600::opencl::Ref<_cl_context> Owner;
  /// Null for a user event.
  r600::opencl::Ref<_cl_command_queue> Source;
  cl_command_type Type = CL_COMMAND_USER;
  r600::opencl::Command Work;
  std::array<uint64_t, NumMoments> Times = {};
  std::atomic_flag WasSetByUser;

private:
  friend _cl_command_queue;

  struct Dependent {
    r600::opencl::Ref<_cl_event> Command;
    bool InheritsFailure;
    bool IsBlocked;
  };

  bool sharesCardWith(const _cl_event &Other) const;
  void dependOn(_cl_event &Other, bool InheritsFailure);
  void advance(cl_int Next);

  std::atomic<cl_int> Status = CL_SUBMITTED;
  unsigned Blockers = 0;
  bool PrerequisiteFailed = false;
  /// Whether it is a marker or a barrier that comes after all earlier commands.
  bool WaitsForAll = false;
  std::list<_cl_event *>::iterator InQueue;
  std::vector<Dependent> Dependents;
  std::vector<std::pair<cl_int, Callback>> Callbacks;
};

#endif // R600_CLOVER_RUNTIME_OBJECTS_QUEUE_H
