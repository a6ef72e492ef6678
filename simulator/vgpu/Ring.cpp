// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The thread that stands for the card.

#include "simulator/vgpu/Ring.h"
#include "common/Process.h"
#include <cstdio>
#include <thread>
#include <utility>

namespace r600::vgpu {

uint64_t Ring::post(std::function<void()> Job) {
  std::lock_guard Guard(Lock);
  if (Posted == 0)
    std::thread(&Ring::serve, this).detach();
  Jobs.push_back(std::move(Job));
  Changed.notify_all();
  return ++Posted;
}

bool Ring::isSignalled(uint64_t Fence) {
  std::lock_guard Guard(Lock);
  return Done >= Fence;
}

bool Ring::wait(uint64_t Fence) {
  std::unique_lock Guard(Lock);
  Changed.wait(Guard, [&] { return Done >= Fence; });
  return std::exchange(ResetsTold, Resets) == Resets;
}

uint32_t Ring::resets() {
  std::lock_guard Guard(Lock);
  return Resets;
}

bool Ring::run(const std::function<void()> &Job) const {
  using Clock = std::chrono::steady_clock;
  try {
    Clock::time_point Start = Clock::now();
    Job();
    if (Lockup.count() != 0 && Clock::now() - Start > Lockup)
      throw std::runtime_error("a submission outlasted the lock-up timer");
    return true;
  } catch (const std::exception &E) {
    std::fprintf(stderr, "clover-vgpu: %s\n", E.what());
    return false;
  }
}

void Ring::serve() {
  blockSignals();
  for (std::unique_lock Guard(Lock);;) {
    Changed.wait(Guard, [&] { return !Jobs.empty(); });
    std::function<void()> Job = std::move(Jobs.front());
    Jobs.pop_front();
    Guard.unlock();
    bool Succeeded = run(std::exchange(Job, nullptr));
    Guard.lock();
    Resets += !Succeeded;
    ++Done;
    Changed.notify_all();
  }
}

} // namespace r600::vgpu
