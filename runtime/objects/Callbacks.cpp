// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The thread of the callbacks.

#include "objects/Queue.h"

namespace r600::opencl {

namespace {

struct Mailbox {
  std::once_flag Started;
  std::mutex Lock;
  std::condition_variable Filled, Served;
  std::deque<std::function<void()>> Calls;
  uint64_t Posted = 0, Done = 0;
};

} // namespace

static Mailbox &Box = *new Mailbox;
static thread_local bool IsServing = false;

static void serve() {
  IsServing = true;
  for (std::unique_lock Guard(Box.Lock);;) {
    Box.Filled.wait(Guard, [] { return !Box.Calls.empty(); });
    std::function<void()> Call = std::move(Box.Calls.front());
    Box.Calls.pop_front();
    Guard.unlock();
    Call();
    Call = nullptr;
    Guard.lock();
    ++Box.Done;
    Box.Served.notify_all();
  }
}

void prepareCallbacks() { std::call_once(Box.Started, startThread, serve); }

void postCallback(std::function<void()> Call) {
  std::lock_guard Guard(Box.Lock);
  Box.Calls.push_back(std::move(Call));
  ++Box.Posted;
  Box.Filled.notify_one();
}

void awaitCallbacks() {
  constexpr std::chrono::milliseconds Patience(100);
  std::unique_lock Guard(Box.Lock);
  for (uint64_t Wanted = Box.Posted; !IsServing && Box.Done < Wanted;) {
    uint64_t Seen = Box.Done;
    if (!Box.Served.wait_for(Guard, Patience, [&] { return Box.Done != Seen; }))
      return;
  }
}

bool isInCallback() { return IsServing; }

} // namespace r600::opencl
