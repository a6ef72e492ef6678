// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The work-item functions. In a dimension that does not exist, a position is 0
/// and a size is 1.

#include "Builtins.h"

#define QUERY(name, intrinsic, otherwise)                                      \
  uint __clover_##name##_x(void) __asm("llvm.r600.read." intrinsic ".x");      \
  uint __clover_##name##_y(void) __asm("llvm.r600.read." intrinsic ".y");      \
  uint __clover_##name##_z(void) __asm("llvm.r600.read." intrinsic ".z");      \
  BUILTIN size_t get_##name(uint axis) {                                       \
    return axis == 0   ? __clover_##name##_x()                                 \
           : axis == 1 ? __clover_##name##_y()                                 \
           : axis == 2 ? __clover_##name##_z()                                 \
                       : otherwise;                                            \
  }

QUERY(local_id, "tidig", 0)
QUERY(group_id, "tgid", 0)
QUERY(local_size, "local.size", 1)
QUERY(global_size, "global.size", 1)
QUERY(num_groups, "ngroups", 1)

/// Clover appends these to a kernel's arguments.
enum { WORK_DIMENSION, GLOBAL_OFFSET };

static uint implicit_argument(uint index) {
  typedef __attribute__((address_space(7))) uint *parameters;
  return ((parameters)__builtin_r600_implicitarg_ptr())[index];
}

BUILTIN uint get_work_dim(void) { return implicit_argument(WORK_DIMENSION); }

BUILTIN size_t get_global_offset(uint axis) {
  return axis < 3 ? implicit_argument(GLOBAL_OFFSET + axis) : 0;
}

BUILTIN size_t get_global_id(uint axis) {
  return get_group_id(axis) * get_local_size(axis) + get_local_id(axis) +
         get_global_offset(axis);
}
