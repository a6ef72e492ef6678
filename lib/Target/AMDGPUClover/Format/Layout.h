//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The layouts that the container has had in Mesa's releases.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_LAYOUT_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_LAYOUT_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace llvm::clover {

struct Layout {
  /// The first Mesa release with each change, as 100 * year + number.
  enum Change : unsigned {
    Oldest = 1700,
    SymbolAttributes = 2003,
    PrintfRecords = 2100,
    MergedImageTypes = 2101,
    /// A local argument's alignment is that of its block, and not of its slot.
    LocalBlockAlignment = 2103,
    Newest = 2501
  };

  unsigned Release = Newest;
  /// The size of the host's size_t.
  unsigned HostWordBytes = 8;

  bool has(Change C) const { return Release >= C; }

  /// Takes a name such as "mesa-20.3", or "mesa-20.3-32" for a 32-bit host.
  static Expected<Layout> parse(StringRef Name);
  /// Names the releases that write this layout.
  std::string describe() const;
};

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_FORMAT_LAYOUT_H
