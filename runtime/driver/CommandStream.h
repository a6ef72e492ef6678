// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Builds a PM4 stream and its list of buffers. It leaves out each setting that
/// the stream has made already.

#ifndef R600_CLOVER_RUNTIME_DRIVER_COMMANDSTREAM_H
#define R600_CLOVER_RUNTIME_DRIVER_COMMANDSTREAM_H

#include "driver/Pool.h"
#include "hardware/Registers.h"
#include <span>

namespace r600::driver {

class CommandStream {
public:
  using Dwords = std::initializer_list<uint32_t>;

  /// \p Fence is the buffer that tells when the stream has run.
  void restart(const BufferObject &Fence);
  size_t size() const { return Work.Stream.size(); }

  void packet(pm4::Opcode Opcode, std::span<const uint32_t> Body,
              bool IsCompute = false);
  void packet(pm4::Opcode Opcode, Dwords Body, bool IsCompute = false) {
    packet(Opcode, std::span(Body), IsCompute);
  }

  /// Writes consecutive registers of any kind.
  void write(uint32_t Register, Dwords New);
  /// Writes the copy that draws use.
  void writeGraphics(uint32_t Register, Dwords New);
  /// Does so only if that changes them. The first \p Addresses of their
  /// addresses count from the start of \p Buffer.
  void set(uint32_t Register, Dwords New, const BufferObject *Buffer = nullptr,
           unsigned Addresses = 1);
  /// Notes the values as set does, and returns whether they must be written.
  bool remember(uint32_t Register, Dwords New, const BufferObject *Buffer);
  void forgetRegisters() { Values.clear(); }

  /// Makes the last packet's next address count from the start of \p Buffer.
  void relocate(const BufferObject &Buffer);

  void label(const winsys::Label &Next) { Work.Labels.push_back(Next); }
  void dispatch(std::array<uint32_t, 3> Groups);
  /// Does nothing unless a dispatch may be running.
  void waitForKernels();

  void submitTo(Winsys &W);

private:
  void header(pm4::Opcode Code, size_t BodyDwords, bool IsCompute);
  void writeAs(uint32_t Register, Dwords New, bool IsCompute);
  uint32_t indexOf(const BufferObject &Buffer);

  winsys::Submission Work;
  /// What each register has, and the index of the buffer that it counts from.
  pm4::Registers Values, Bases;
  bool KernelsRun = false;
};

} // namespace r600::driver

#endif // R600_CLOVER_RUNTIME_DRIVER_COMMANDSTREAM_H
