// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Turns commands into work for one card.

#ifndef R600_CLOVER_RUNTIME_OPENCL_RUNNER_H
#define R600_CLOVER_RUNTIME_OPENCL_RUNNER_H

#include "opencl/Object.h"
#include "pipe/Batch.h"

namespace r600::opencl {

struct Box;
struct Command;
struct Copy;
struct Fill;
struct Launch;
struct Migration;
class Store;

class Runner {
public:
  /// A change to who has a range, with who had it before.
  struct Claim {
    std::shared_ptr<Store> Of;
    size_t Begin, End;
    uint32_t Holders;
    uint64_t Generation = 0;
  };

  Runner(_cl_device_id &Target, pipe::Driver &D);

  /// Calls \p BetweenSlices whenever a long launch has finished all before it.
  void add(Command &C, const std::function<void()> &BetweenSlices);

  void remember(Claim Made);
  /// Keeps the claims whose work has finished. With \p Failed, the rest never
  /// will, and are taken back.
  void settleClaims(bool Failed);

  _cl_device_id &Target;
  pipe::Batch Work;

private:
  pipe::Place claim(const Box &Part, bool Writes);
  void run(const Copy &C);
  void run(const Fill &F);
  void run(const Migration &M);
  void reserve(pipe::Range &Buffer, uint64_t Bytes);
  void bindLocalOverflow(pipe::GridInfo &Grid, size_t Position);
  void run(Launch &L, const std::function<void()> &BetweenSlices);

  std::vector<Claim> Claims;
  pipe::Range PrintfBuffer, LocalOverflow;
};

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_OPENCL_RUNNER_H
