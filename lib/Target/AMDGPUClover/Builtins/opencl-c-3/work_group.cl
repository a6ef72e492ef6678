// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The work-item functions and barriers of OpenCL C 3.0. All groups have one
/// size.

#include "../Builtins.h"

BUILTIN size_t get_enqueued_local_size(uint axis) {
  return get_local_size(axis);
}

static size_t position(uint axis) {
  return get_global_id(axis) - get_global_offset(axis);
}

BUILTIN size_t get_global_linear_id(void) {
  return (position(2) * get_global_size(1) + position(1)) * get_global_size(0) +
         position(0);
}

BUILTIN size_t get_local_linear_id(void) {
  return (get_local_id(2) * get_local_size(1) + get_local_id(1)) *
             get_local_size(0) +
         get_local_id(0);
}

BUILTIN void work_group_barrier(cl_mem_fence_flags flags) { barrier(flags); }
BUILTIN void work_group_barrier(cl_mem_fence_flags flags, memory_scope scope) {
  barrier(flags);
}
