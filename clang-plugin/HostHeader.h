//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// A C and C++ header that embeds a binary, with a launch function for each
/// kernel.

#ifndef R600_CLOVER_CLANG_PLUGIN_HOSTHEADER_H
#define R600_CLOVER_CLANG_PLUGIN_HOSTHEADER_H

#include "HostTypes.h"
#include "Plugin.h"

namespace clang::clover {

class HostHeader {
public:
  /// Its names start with \p Stem, which may be any text.
  HostHeader(StringRef Stem, StringRef Binary);

  /// Takes the kernels that no earlier source had.
  void add(Program &P);
  std::string getText() const { return Text + "#endif\n"; }

private:
  std::string Text, Prefix;
  NameScope Globals;
  HostTypes::Definitions Structs;
  llvm::StringSet<> Kernels;
};

} // namespace clang::clover

#endif
