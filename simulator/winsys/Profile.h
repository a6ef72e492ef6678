// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Records what a device does, for clover-prof.

#ifndef R600_CLOVER_SIMULATOR_WINSYS_PROFILE_H
#define R600_CLOVER_SIMULATOR_WINSYS_PROFILE_H

#include "simulator/card/Options.h"
#include "winsys/Winsys.h"
#include "llvm/Support/JSON.h"

namespace r600::card {

class Profile {
public:
  Profile(std::string Folder, const isa::Chip &C)
      : Folder(std::move(Folder)), Chip(C) {}

  void add(const winsys::TransferLabel &Transfer) const;
  void add(const winsys::DispatchLabel &Launch, const Statistics &S,
           const timing::Costs &C) const;

private:
  void record(llvm::json::Object Fields) const;

  std::string Folder;
  const isa::Chip &Chip;
};

} // namespace r600::card

#endif // R600_CLOVER_SIMULATOR_WINSYS_PROFILE_H
