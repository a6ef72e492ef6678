// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The software card, behind something that can read and change each stream.

#ifndef R600_CLOVER_TEST_UNIT_RECORDER_H
#define R600_CLOVER_TEST_UNIT_RECORDER_H

#include "driver/Screen.h"
#include "simulator/winsys/CardWinsys.h"

namespace r600::test {

inline std::unique_ptr<winsys::Winsys> openCard(const char *Chip) {
  return winsys::openSimulator(*llvm::clover::findChip(Chip));
}

inline card::Options &optionsOf(pipe::Screen &S) {
  winsys::Winsys &Device = *static_cast<driver::Screen &>(S).Device;
  return dynamic_cast<card::CardWinsys &>(Device).options();
}

class Recorder final : public winsys::Winsys {
public:
  using Visitor = std::function<void(card::Packet<uint32_t>)>;

  /// \p Visit gets each packet before the card does.
  Recorder(const char *Chip, Visitor Visit)
      : Card(openCard(Chip)), Visit(std::move(Visit)) {
    Info = Card->Info;
  }

  std::unique_ptr<winsys::BufferObject>
  createBuffer(size_t Bytes, winsys::Domain Where) override {
    return Card->createBuffer(Bytes, Where);
  }
  void submit(winsys::Submission &Work) override {
    std::span Rest = Work.Stream;
    while (auto P = card::takePacket(Rest))
      Visit(*P);
    Card->submit(Work);
  }
  uint64_t readTimer() override { return Card->readTimer(); }

private:
  std::unique_ptr<winsys::Winsys> Card;
  Visitor Visit;
};

} // namespace r600::test

#endif // R600_CLOVER_TEST_UNIT_RECORDER_H
