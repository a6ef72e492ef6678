// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// libclc gives 1 for a dimension that does not exist, where OpenCL has 0.

#include "../Builtins.h"

BUILTIN size_t get_group_id(uint dim) {
  return dim == 0   ? __builtin_r600_read_tgid_x()
         : dim == 1 ? __builtin_r600_read_tgid_y()
         : dim == 2 ? __builtin_r600_read_tgid_z()
                    : 0;
}
