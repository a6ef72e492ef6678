// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The device, with the self-test's kernels loaded. Each failure is thrown.

#ifndef R600_TOOLS_CLOVER_SELFTEST_BENCH_H
#define R600_TOOLS_CLOVER_SELFTEST_BENCH_H

#include "Assembler.h"
#include "objects/Device.h"

namespace r600::selftest {

using isa::assembler::Words;

struct ReleaseMemory {
  void operator()(cl_mem Object) const;
};
using Memory = std::unique_ptr<_cl_mem, ReleaseMemory>;

struct LocalBytes {
  size_t Count;
};

class Argument {
public:
  Argument(const Memory &Object)
      : Bytes(sizeof(cl_mem)), Value(uintptr_t(Object.get())) {}
  Argument(uint32_t Number) : Bytes(sizeof(Number)), Value(Number) {}
  Argument(LocalBytes Local) : Bytes(Local.Count) {}

  size_t Bytes;
  std::optional<uint64_t> Value;
};

struct Range {
  std::array<size_t, 3> Global, Local;
};

inline Range line(size_t Items, size_t Group) {
  return {{Items, 1, 1}, {Group, 1, 1}};
}

inline const cl_icd_dispatch &api() { return opencl::dispatchTable(); }
inline opencl::Device &device() { return *opencl::allDevices().front(); }

class Bench {
public:
  explicit Bench(const std::string &Binary);

  const isa::Chip &chip() const { return device().chip(); }

  cl_command_queue queue() const { return Queue; }
  /// Throws unless \p Status is success.
  void check(cl_int Status, const char *Call);

  Memory makeBuffer(Words Contents, cl_mem_flags Flags = 0);
  /// Has one channel of \p Type, and one row unless \p Height is given.
  Memory makeImage(Words Texels, cl_channel_type Type, size_t Height = 1);
  /// Has one channel of \p Type. \p Texels may be null.
  Memory makeImage(const cl_image_desc &Shape, cl_channel_type Type,
                   void *Texels);
  /// Makes an image of the first \p Width dwords.
  Memory viewAsImage(const Memory &Buffer, size_t Width);
  Words readBuffer(const Memory &Buffer, size_t Count);
  Words readImage(const Memory &Image, size_t Width, size_t Height,
                  size_t Depth = 1);

  void enqueue(const char *Name, Range Size,
               std::initializer_list<Argument> Arguments);
  /// Holds back what \p Enqueue enqueues until it returns, so that the commands
  /// share streams, and waits for them.
  void runTogether(const std::function<void()> &Enqueue);
  /// Returns when the kernel has ended.
  void launch(const char *Name, Range Size,
              std::initializer_list<Argument> Arguments);
  /// Runs one clause in a group of \p Items, and returns what it left in R0.xy.
  uint64_t compute(const Words &Bundles, unsigned Gprs = 2, unsigned Items = 1);
  /// The same for code that is more than one ALU clause.
  uint64_t run(isa::assembler::Code Start, unsigned Gprs = 2,
               unsigned Items = 1);

private:
  cl_context Context;
  cl_command_queue Queue;
  cl_program Program;
  /// What the runtime said of its last error.
  std::string Reason;
};

} // namespace r600::selftest

#endif // R600_TOOLS_CLOVER_SELFTEST_BENCH_H
