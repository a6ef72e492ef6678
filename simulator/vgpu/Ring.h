// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Runs a card's submissions in order, after their ioctls have returned.

#ifndef R600_CLOVER_SIMULATOR_VGPU_RING_H
#define R600_CLOVER_SIMULATOR_VGPU_RING_H

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>

namespace r600::vgpu {

/// It is never destroyed.
class Ring {
public:
  /// A job that throws, or that runs for longer than \p Lockup, resets the
  /// card.
  explicit Ring(std::chrono::milliseconds Lockup) : Lockup(Lockup) {}

  /// Returns the job's fence. Those count from 1.
  uint64_t post(std::function<void()> Job);
  bool isSignalled(uint64_t Fence);
  /// Returns false, once, if the card had to be reset meanwhile.
  bool wait(uint64_t Fence);
  uint32_t resets();

private:
  void serve();
  bool run(const std::function<void()> &Job) const;

  const std::chrono::milliseconds Lockup;
  std::mutex Lock;
  std::condition_variable Changed;
  std::deque<std::function<void()>> Jobs;
  uint64_t Posted = 0, Done = 0;
  uint32_t Resets = 0, ResetsTold = 0;
};

} // namespace r600::vgpu

#endif // R600_CLOVER_SIMULATOR_VGPU_RING_H
