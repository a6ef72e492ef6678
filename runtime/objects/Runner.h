// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Turns commands into work for one card.

#ifndef R600_CLOVER_RUNTIME_OBJECTS_RUNNER_H
#define R600_CLOVER_RUNTIME_OBJECTS_RUNNER_H

#include "objects/Object.h"
#include "pipe/Screen.h"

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

  explicit Runner(_cl_device_id &Target);

  /// Calls \p BetweenSlices whenever a long launch has finished all before it.
  void add(Command &C, llvm::function_ref<void()> BetweenSlices);

  void remember(Claim Made);
  /// Keeps the claims whose work has finished. With \p Failed, the rest never
  /// will, and are taken back.
  void settleClaims(bool Failed);

  _cl_device_id &Target;
  const std::unique_ptr<pipe::Context> Work;

private:
  pipe::Place claim(const Box &Part, bool Writes);
  void run(const Copy &C);
  void run(const Fill &F);
  void run(const Migration &M);
  void bindOwn(std::unique_ptr<pipe::Resource> &Buffer, uint64_t Bytes,
               pipe::GridInfo &Grid, size_t Position);
  void print(const Launch &L);
  void run(Launch &L, llvm::function_ref<void()> BetweenSlices);

  std::vector<Claim> Claims;
  std::unique_ptr<pipe::Resource> PrintfBuffer, LocalOverflow;
};

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_OBJECTS_RUNNER_H
