// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// LLVM's own copy of GoogleTest prints what formatv makes. This lets the
/// system's do so.

#ifndef R600_CLOVER_TEST_UPSTREAM_PRINTFORMATTED_H
#define R600_CLOVER_TEST_UPSTREAM_PRINTFORMATTED_H

#include "llvm/Support/FormatVariadic.h"
#include <ostream>

namespace llvm {

inline std::ostream &operator<<(std::ostream &OS,
                                const formatv_object_base &Text) {
  return OS << Text.str();
}

} // namespace llvm

#endif // R600_CLOVER_TEST_UPSTREAM_PRINTFORMATTED_H
