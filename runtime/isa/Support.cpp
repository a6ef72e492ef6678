// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Formats messages.

#include "isa/Support.h"
#include <clocale>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <memory>

namespace r600 {

std::string format(const char *Format, ...) {
  static const locale_t CLocale = newlocale(LC_ALL_MASK, "C", nullptr);
  char *Text = nullptr;
  va_list Arguments;
  va_start(Arguments, Format);
  locale_t HostLocale = uselocale(CLocale);
  int Length = vasprintf(&Text, Format, Arguments);
  uselocale(HostLocale);
  va_end(Arguments);
  if (Length < 0)
    throw std::bad_alloc();
  std::unique_ptr<char, decltype(&free)> Owner(Text, free);
  return {Text, size_t(Length)};
}

Fault::Fault(const char *Rule, const std::string &Detail)
    : runtime_error(format("%s [%s]", Detail.c_str(), Rule)), Rule(Rule) {}

Fault::Fault(const char *Rule, uint32_t Address, const std::string &Detail)
    : Fault(Rule, format("at 0x%04x: %s", Address, Detail.c_str())) {}

} // namespace r600
