// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Builds a PM4 stream and its list of buffers.

#ifndef R600_CLOVER_RUNTIME_PIPE_COMMANDSTREAM_H
#define R600_CLOVER_RUNTIME_PIPE_COMMANDSTREAM_H

#include "isa/Pm4.h"
#include "pipe/Winsys.h"
#include <algorithm>

namespace r600::pipe {

class CommandStream {
public:
  using Dwords = std::initializer_list<uint32_t>;

  void clear() {
    Words.clear();
    Buffers.clear();
  }

  void packet(pm4::Opcode Opcode, std::span<const uint32_t> Body,
              bool IsCompute = false) {
    header(Opcode, Body.size(), IsCompute);
    Words.insert(Words.end(), Body.begin(), Body.end());
  }
  void packet(pm4::Opcode Opcode, Dwords Body, bool IsCompute = false) {
    packet(Opcode, std::span(Body), IsCompute);
  }

  /// Writes consecutive registers of any kind.
  void set(uint32_t Register, Dwords Values) {
    const pm4::RegisterSpace &Space = *std::ranges::find_if(
        pm4::RegisterSpaces, [&](const auto &S) { return Register < S.End; });
    header(Space.Packet, 1 + Values.size(),
           Space.Packet != pm4::SET_CONFIG_REG);
    Words.push_back((Register - Space.Start) / 4);
    Words.insert(Words.end(), Values);
  }

  /// Makes the last packet's next address count from the start of \p Buffer.
  void relocate(const BufferObject &Buffer) {
    size_t Index = std::ranges::find(Buffers, &Buffer) - Buffers.begin();
    if (Index == Buffers.size())
      Buffers.push_back(&Buffer);
    packet(pm4::NOP, {uint32_t(Index * 4)});
  }

  void submitTo(Winsys &W) {
    Words.resize(alignUp(Words.size(), 8), pm4::header::Filler);
    W.submit(Words, Buffers);
  }

private:
  void header(pm4::Opcode Code, size_t BodyDwords, bool IsCompute) {
    namespace fields = pm4::header;
    Words.push_back(fields::Type(3) | fields::Count(BodyDwords - 1) |
                    fields::Opcode(Code) | fields::Compute(IsCompute));
  }

  std::vector<uint32_t> Words;
  std::vector<const BufferObject *> Buffers;
};

} // namespace r600::pipe

#endif // R600_CLOVER_RUNTIME_PIPE_COMMANDSTREAM_H
