// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Reads the environment.

#include "common/Settings.h"
#include "AMDGPUClover/ISA/Support.h"
#include "llvm/ADT/StringExtras.h"
#include <charconv>

namespace r600::settings {

std::string Text::get() const {
  const char *Value = secure_getenv(Name);
  return Value ? Value : "";
}

template <typename T> T Number<T>::get() const {
  std::string Given = Text{Name}.get();
  const char *End = Given.c_str() + Given.size();
  T Value = 0;
  auto [Stop, Error] = std::from_chars(Given.c_str(), End, Value);
  bool IsNumber = Error == std::errc() && Stop == End;
  if (Given.empty() || (IsNumber && Value >= 0 && Value <= Largest))
    return Value;
  throw std::invalid_argument(format("%s is '%s', not a number from 0 to %.0f",
                                     Name, Given.c_str(), double(Largest)));
}
template struct Number<uint32_t>;
template struct Number<double>;

unsigned Words::find(llvm::StringRef Word) const {
  for (unsigned Index = 0; llvm::StringRef Next : llvm::split(Known, ", ")) {
    if (Word.empty() || Word == Next)
      return Index;
    ++Index;
  }
  throw std::invalid_argument(
      (Name + (" has '" + Word) + "', which is not one of " + Known).str());
}

uint32_t Words::getSet() const {
  uint32_t Bits = 0;
  for (std::string List = Text{Name}.get();
       llvm::StringRef Word : llvm::split(List, ','))
    Bits |= Word.empty() ? 0 : 1U << find(Word);
  return Bits;
}

} // namespace r600::settings
