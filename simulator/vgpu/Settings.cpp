// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Passes the settings in one variable: numbers, chips, and on a second line
/// the log's path.

#include "simulator/vgpu/Settings.h"
#include "common/Settings.h"
#include <sstream>

namespace r600::vgpu {

void Settings::publish() const {
  std::string Text;
  for (unsigned Number : {unsigned(Deny), VramMebibytes, LockupMilliseconds,
                          NoMemoryAt, InterruptAt, ResetAt})
    Text += std::to_string(Number) + ' ';
  for (const isa::Chip *C : Chips)
    Text += std::string(C->Name) + ' ';
  setenv(settings::Vgpu.Name, (Text + '\n' + Log).c_str(), 1);
}

Settings Settings::read() {
  std::string Text = settings::Vgpu.get();
  size_t LineEnd = Text.find('\n');
  Settings S;
  S.Log = Text.substr(LineEnd + 1);
  std::istringstream Words(Text.substr(0, LineEnd));
  Words >> S.Deny >> S.VramMebibytes >> S.LockupMilliseconds >> S.NoMemoryAt >>
      S.InterruptAt >> S.ResetAt;
  for (std::string Name; Words >> Name && llvm::clover::findChip(Name);)
    S.Chips.push_back(llvm::clover::findChip(Name));
  return S;
}

} // namespace r600::vgpu
