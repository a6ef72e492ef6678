// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Decides which devices there are.

#include "common/Process.h"
#include "winsys/Winsys.h"

namespace r600::winsys {

std::string &reasonForSimulator() {
  static std::string Reason = "R600_CLOVER_DEVICE asks for it";
  return Reason;
}

WinsysList openDevices() {
  std::string Name = settings::Device.get();
  bool WantsProbes = settings::Check.get() == settings::Checking::All;
  WinsysList Found;
  if (Name.empty() || Name == "drm")
    Found = openRadeons(Name.empty() ? SIZE_MAX : 1);
  if (!Found.empty() && WantsProbes && Name == "drm")
    log("nothing is checked: only the software card can do that, and "
        "R600_CLOVER_DEVICE asks for the Radeon",
        /*IsUrgent=*/true);
  if (!Found.empty() && (!WantsProbes || Name == "drm"))
    return Found;
  if (Name == "drm")
    throw DeviceError(DeviceError::Unavailable,
                      "there is no Radeon HD 5000 or 6000 card to use");

  std::string Reason = reasonForSimulator();
  if (Name.empty())
    Reason = WantsProbes ? "R600_CLOVER_CHECK needs it" : "that cannot be used";
  // A program is to be checked as it would run.
  if (!Found.empty())
    Name = Found.front()->Info.Chip->Name;
  Found.clear();
  bool NamesChip = !Name.empty() && Name != "software";
  const isa::Chip *C = llvm::clover::findChip(NamesChip ? Name : "cypress");
  if (!C)
    throw std::invalid_argument(
        "R600_CLOVER_DEVICE: " + llvm::clover::describeUnknownChip(Name) +
        ", software or drm");
  if (const isa::Chip *Real = findRadeon())
    log(format("the software card answers as %s, and not the Radeon (%s), "
               "since %s",
               C->Name, Real->Name, Reason.c_str()),
        /*IsUrgent=*/settings::Log.get() != settings::Logging::Quiet);
  Found.push_back(openSimulator(*C));
  return Found;
}

} // namespace r600::winsys
