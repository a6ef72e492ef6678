// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The software card as a winsys of the runtime. It runs each stream at once,
/// in the caller's thread, after the checks that Linux would apply.

#ifndef R600_CLOVER_SIMULATOR_WINSYS_CARDWINSYS_H
#define R600_CLOVER_SIMULATOR_WINSYS_CARDWINSYS_H

#include "simulator/card/Card.h"
#include "simulator/linux/Submission.h"
#include "simulator/winsys/Profile.h"

namespace r600::card {

class CardWinsys final : public winsys::Winsys {
public:
  explicit CardWinsys(const isa::Chip &C);

  std::unique_ptr<winsys::BufferObject>
  createBuffer(size_t Bytes, winsys::Domain Where) override;
  void submit(winsys::Submission &Work) override;
  uint64_t readTimer() override { return card::readTimer(); }
  Debugging debugging() const override;

  /// May be changed while no command is pending.
  Options &options() { return Device.options(); }

private:
  void execute(const winsys::Submission &Work);
  void dispatch(const Card::Command &P, const winsys::DispatchLabel &Label);

  std::mutex Lock;
  Card Device;
  std::optional<Profile> Records;
  std::vector<Relocation> Relocations;
};

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_WINSYS_CARDWINSYS_H
