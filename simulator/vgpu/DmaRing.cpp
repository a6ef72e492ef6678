// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The linear copies of the asynchronous DMA engine.

#include "simulator/vgpu/RadeonDevice.h"
#include <cstring>

namespace r600::vgpu {

void runDmaRing(std::span<const uint32_t> Stream,
                std::span<const std::span<uint8_t>> Buffers) {
  constexpr Field Command{28, 4}, Variant{20, 8}, Count{0, 20};
  enum : uint8_t { Copy = 0x3, Nop = 0xF, OfDwords = 0x00, OfBytes = 0x40 };
  constexpr size_t CopyDwords = 5;

  while (!Stream.empty()) {
    uint32_t Header = Stream[0];
    if (Command.get(Header) == Nop) {
      Stream = Stream.subspan(1);
      continue;
    }
    if (Command.get(Header) != Copy ||
        (Variant.get(Header) != OfDwords && Variant.get(Header) != OfBytes))
      throw Fault("packet", format("DMA packet %08x is not modelled", Header));
    if (Stream.size() < CopyDwords || Buffers.size() < 2)
      throw Fault("submission",
                  "a DMA copy lacks its addresses or its relocations");

    size_t Bytes =
        Count.get(Header) * (Variant.get(Header) == OfDwords ? 4UL : 1UL);
    auto Locate = [&](std::span<uint8_t> Buffer, unsigned Word) {
      uint64_t Offset = uint64_t(Stream[Word + 2] & 0xFF) << 32 | Stream[Word];
      if (Offset + Bytes > Buffer.size())
        throw Fault("submission", "a DMA copy reaches past its buffer");
      return Buffer.data() + Offset;
    };
    std::memmove(Locate(Buffers[1], 1), Locate(Buffers[0], 2), Bytes);
    Stream = Stream.subspan(CopyDwords);
    Buffers = Buffers.subspan(2);
  }
}

} // namespace r600::vgpu
