//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// Names the container's layouts.
//
//===----------------------------------------------------------------------===//

#include "Layout.h"

using namespace llvm;
using namespace llvm::clover;

Expected<Layout> Layout::parse(StringRef Name) {
  Layout L;
  StringRef Rest = Name;
  L.HostWordBytes = Rest.consume_back("-32") ? 4 : 8;
  uint8_t Year = 0;
  uint8_t Number = 0;
  if (Rest.consume_front("mesa-") &&
      !Rest.split('.').first.getAsInteger(10, Year) &&
      !Rest.split('.').second.getAsInteger(10, Number) && Number <= 3) {
    L.Release = (Year * 100) + Number;
    if (L.has(Oldest) && L.Release <= Newest)
      return L;
  }
  return createStringError("unknown Clover layout '" + Name +
                           "'; name a release from mesa-17.0 to mesa-25.1, and "
                           "add -32 for a 32-bit host");
}

std::string Layout::describe() const {
  if (!has(SymbolAttributes))
    return "Mesa 17.0 to 20.2";
  return ((has(MergedImageTypes) ? "Mesa 21.1 to 25.1, "
           : has(PrintfRecords)  ? "Mesa 21.0, "
                                 : "Mesa 20.3, ") +
          Twine(HostWordBytes * 8) + "-bit host")
      .str();
}
