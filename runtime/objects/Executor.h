// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Runs the ready commands of all of one device's queues, many to a submission.
/// It has a thread for that, but a caller that would only wait does it itself.

#ifndef R600_CLOVER_RUNTIME_OBJECTS_EXECUTOR_H
#define R600_CLOVER_RUNTIME_OBJECTS_EXECUTOR_H

#include "objects/Runner.h"
#include <condition_variable>
#include <deque>

namespace r600::opencl {

/// Guards the links between all events, and what executors have to run. No
/// command, callback or destructor of an object runs under it.
std::mutex &eventLock();
void wakeWaiters();

/// Starts a thread that lasts as long as the process, and takes no signals.
void startThread(std::function<void()> Body);

/// All calls are made under the event lock.
class Executor {
public:
  explicit Executor(_cl_device_id &Target);
  ~Executor();

  /// Starts the thread if there is none. Throws if it cannot.
  void start();
  void post(Ref<_cl_event> Command);
  /// Counts a command that has been enqueued, ready or not.
  void noteArrival();
  /// Has the thread start at once on what is ready.
  void urge();
  /// Runs ready commands, up to \p Last if that is among them. Returns false if
  /// there are none, or another thread is at it.
  bool help(std::unique_lock<std::mutex> &Guard, const _cl_event *Last);

private:
  struct Running {
    Ref<_cl_event> Event;
    /// The batch that has its last work.
    uint64_t Generation;
  };

  void serve();
  void linger(std::unique_lock<std::mutex> &Guard);
  void add(_cl_event &E);
  void attempt(llvm::function_ref<void()> Step);
  void retireFinished();
  void retireFirst(cl_int Result);

  bool HasThread = false, IsAsleep = false, IsUrged = false, IsBusy = false;
  std::condition_variable Wake;
  std::deque<Ref<_cl_event>> Ready;
  /// Since the last run.
  size_t Arrivals = 0;

  // These belong to the thread that is busy.
  Runner Card;
  std::deque<Running> InFlight;
};

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_OBJECTS_EXECUTOR_H
