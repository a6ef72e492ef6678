// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Command queues and events.
///
/// There is no scheduler thread. A command runs in the thread that makes it
/// ready: usually the one that enqueues it, or else the one that completes the
/// last event that it waits for.

#ifndef R600_CLOVER_RUNTIME_OPENCL_QUEUE_H
#define R600_CLOVER_RUNTIME_OPENCL_QUEUE_H

#include "opencl/Context.h"

namespace r600::opencl {

using Event = _cl_event;
using Queue = _cl_command_queue;

/// The last three parameters of most clEnqueue calls.
struct WaitList {
  cl_uint Count;
  const cl_event *Events;
  cl_event *Result;
};

/// A command's work. It fails by throwing.
using Action = std::function<void()>;

} // namespace r600::opencl

struct _cl_command_queue
    : r600::opencl::Object<_cl_command_queue, CL_INVALID_COMMAND_QUEUE> {
  void enqueue(cl_command_type Type, r600::opencl::WaitList Wait,
               r600::opencl::Action Work, bool Blocking = false);
  void finish();

  r600::opencl::Ref<_cl_context> Owner;
  cl_command_queue_properties Flags = 0;
  std::vector<cl_queue_properties> Properties;

private:
  friend _cl_event;
  /// The newest command, until it has ended.
  _cl_event *Last = nullptr;
  /// A kernel's fault, until a blocking call has returned it. Otherwise a
  /// program that takes no events would go on with wrong results.
  std::atomic<cl_int> UnreportedError = CL_SUCCESS;
};

struct _cl_event : r600::opencl::Object<_cl_event, CL_INVALID_EVENT> {
  using Callback = std::function<void(cl_int Status)>;

  cl_int status() const { return Status; }
  /// Returns the final status.
  cl_int wait();
  /// Ends the event, and runs all that this makes ready.
  void complete(cl_int Result);
  void addCallback(cl_int Trigger, Callback Call);

  r600::opencl::Ref<_cl_context> Owner;
  /// Null for a user event.
  r600::opencl::Ref<_cl_command_queue> Source;
  cl_command_type Type = CL_COMMAND_USER;
  /// In the order of CL_PROFILING_COMMAND_QUEUED and the names after it.
  std::array<cl_ulong, 5> Times = {};
  std::atomic_flag WasSetByUser;

private:
  friend _cl_command_queue;
  using Commands = std::vector<r600::opencl::Ref<_cl_event>>;

  void dependOn(_cl_event &Other, bool InheritsFailure);
  void advance(cl_int Next, Commands &Ready);
  void run(Commands &Ready);
  static void runAll(Commands Ready);

  std::atomic<cl_int> Status = CL_SUBMITTED;
  r600::opencl::Action Work;
  unsigned Blockers = 0;
  bool PrerequisiteFailed = false;
  /// Each with whether it fails if this does.
  std::vector<std::pair<r600::opencl::Ref<_cl_event>, bool>> Dependents;
  std::vector<std::pair<cl_int, Callback>> Callbacks;
};

#endif // R600_CLOVER_RUNTIME_OPENCL_QUEUE_H
