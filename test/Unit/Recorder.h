// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The software card, behind something that can read and change each stream.

#ifndef R600_CLOVER_TEST_UNIT_RECORDER_H
#define R600_CLOVER_TEST_UNIT_RECORDER_H

#include "card/Packets.h"
#include "pipe/Winsys.h"

namespace r600::test {

class Recorder final : public pipe::Winsys {
public:
  using Visitor = std::function<void(card::Packet<uint32_t>)>;

  /// \p Visit gets each packet before the card does.
  Recorder(const char *Chip, Visitor Visit)
      : Card(pipe::openSoftwareCard(*llvm::clover::findChip(Chip))),
        Visit(std::move(Visit)) {
    Info = Card->Info;
  }

  std::unique_ptr<pipe::BufferObject>
  createBuffer(size_t Bytes, pipe::Domain Where) override {
    return Card->createBuffer(Bytes, Where);
  }
  void submit(std::span<uint32_t> Stream,
              std::span<const pipe::BufferObject *const> Buffers) override {
    std::span Rest = Stream;
    while (auto P = card::takePacket(Rest))
      Visit(*P);
    Card->submit(Stream, Buffers);
  }
  uint64_t readTimer() override { return Card->readTimer(); }

private:
  std::unique_ptr<pipe::Winsys> Card;
  Visitor Visit;
};

} // namespace r600::test

#endif // R600_CLOVER_TEST_UNIT_RECORDER_H
