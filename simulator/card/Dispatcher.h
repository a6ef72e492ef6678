// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Spreads a launch's work-groups over the host's cores.

#ifndef R600_CLOVER_SIMULATOR_CARD_DISPATCHER_H
#define R600_CLOVER_SIMULATOR_CARD_DISPATCHER_H

#include "simulator/card/Worker.h"
#include <condition_variable>
#include <mutex>
#include <thread>

namespace r600::card {

class Dispatcher {
public:
  Dispatcher() = default;
  Dispatcher(const Dispatcher &) = delete;
  Dispatcher &operator=(const Dispatcher &) = delete;
  ~Dispatcher();

  /// The calling thread works too. Rethrows the first worker's exception.
  void run(const Launch &L);

private:
  struct Job;

  void work(Job &J, Worker &W, unsigned Index);
  void help(unsigned Index);

  Worker Own;
  std::vector<std::thread> Helpers;

  std::mutex Lock;
  std::condition_variable Posted, Left;
  Job *Open = nullptr;
  uint64_t JobsPosted = 0;
  unsigned Helping = 0;
  bool Closing = false;
};

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_CARD_DISPATCHER_H
