// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Decides which devices there are.

#include "common/Settings.h"
#include "winsys/Winsys.h"

namespace r600::winsys {

WinsysList openDevices() {
  std::string Name = settings::Device.get();
  WinsysList Found;
  if (Name.empty() || Name == "drm")
    Found = openRadeons(Name.empty() ? SIZE_MAX : 1);
  if (!Found.empty())
    return Found;
  if (Name == "drm")
    throw DeviceError(DeviceError::Unavailable,
                      "there is no Radeon HD 5000 or 6000 card to use");
  bool NamesChip = !Name.empty() && Name != "software";
  const isa::Chip *C = llvm::clover::findChip(NamesChip ? Name : "cypress");
  if (!C)
    throw std::invalid_argument(
        "R600_CLOVER_DEVICE: " + llvm::clover::describeUnknownChip(Name) +
        ", software or drm");
  Found.push_back(openSimulator(*C));
  return Found;
}

} // namespace r600::winsys
