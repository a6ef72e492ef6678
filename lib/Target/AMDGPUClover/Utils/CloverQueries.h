//===----------------------------------------------------------------------===//
//
// Part of the r600-clover project, under the Apache License v2.0 with LLVM
// Exceptions. See LICENSE.txt for license information.
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//
//
/// \file
/// The intrinsics by which a work-item asks for its ids and its launch's sizes.
//
//===----------------------------------------------------------------------===//

#ifndef LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERQUERIES_H
#define LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERQUERIES_H

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsR600.h"

namespace llvm::clover {

struct Query {
  /// The sizes lead the parameter buffer, in this order.
  enum KindType : uint8_t {
    NumGroups,
    GlobalSize,
    LocalSize,
    GroupID,
    LocalID
  };

  KindType Kind;
  unsigned Dimension;

  bool isSize() const { return Kind <= LocalSize; }
  /// Of a size, in the parameter buffer.
  unsigned getOffset() const { return 4 * ((3 * Kind) + Dimension); }
};

inline std::optional<Query> getQuery(const Value *V) {
  using namespace Intrinsic;
  static constexpr ID Table[] = {
      r600_read_ngroups_x,     r600_read_ngroups_y,     r600_read_ngroups_z,
      r600_read_global_size_x, r600_read_global_size_y, r600_read_global_size_z,
      r600_read_local_size_x,  r600_read_local_size_y,  r600_read_local_size_z,
      r600_read_tgid_x,        r600_read_tgid_y,        r600_read_tgid_z,
      r600_read_tidig_x,       r600_read_tidig_y,       r600_read_tidig_z};
  const auto *Call = dyn_cast_or_null<IntrinsicInst>(V);
  if (!Call || !is_contained(Table, Call->getIntrinsicID()))
    return std::nullopt;
  unsigned Index = find(Table, Call->getIntrinsicID()) - Table;
  return Query{Query::KindType(Index / 3), Index % 3};
}

} // namespace llvm::clover

#endif // LLVM_LIB_TARGET_AMDGPUCLOVER_UTILS_CLOVERQUERIES_H
