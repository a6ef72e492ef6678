//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Formats messages.
//
//===----------------------------------------------------------------------===//

#include "Support.h"
#include <clocale>
#include <cstdarg>
#include <cstdio>
#include <cstring>

namespace r600 {

std::string format(const char *Format, ...) {
  static const locale_t CLocale = newlocale(LC_ALL_MASK, "C", nullptr);
  va_list Arguments, Again;
  va_start(Arguments, Format);
  va_copy(Again, Arguments);
  locale_t HostLocale = uselocale(CLocale);
  std::string Text(vsnprintf(nullptr, 0, Format, Arguments), '\0');
  vsnprintf(Text.data(), Text.size() + 1, Format, Again);
  uselocale(HostLocale);
  va_end(Again);
  va_end(Arguments);
  return Text;
}

Fault::Fault(const char *Rule, const std::string &Detail)
    : runtime_error(format("%s [%s]", Detail.c_str(), Rule)), Rule(Rule) {}

Fault::Fault(const char *Rule, uint32_t Address, const std::string &Detail)
    : Fault(Rule, format("at 0x%04x: %s", Address, Detail.c_str())) {
  this->Address = Address;
  DetailStart = std::strchr(what(), ':') + 2 - what();
}

Fault Fault::withoutPrologue(uint32_t Bytes) const {
  if (Address < Bytes || !hasAddress())
    return *this;
  return {Rule, Address - Bytes,
          std::string(detail(), std::strrchr(what(), ' '))};
}

} // namespace r600
