// RUN: %execute %s
kernel void k(global uint *out) {
  if (get_global_id(0) != 6 || get_global_id(1) != 4 || get_global_id(2) != 3)
    return;
  for (uint axis = 0; axis < 4; axis++)
    vstore8((uint8)(get_global_id(axis), get_local_id(axis), get_group_id(axis), get_global_size(axis),
                    get_local_size(axis), get_num_groups(axis), get_global_offset(axis), get_work_dim()), axis, out);
}
// LAUNCH: k(zeros(32), items=[6, 4, 2], group=[3, 2, 1], offset=[1, 1, 2]) == {0: [
//   6, 2, 1, 6, 3, 2, 1, 3, 4, 1, 1, 4, 2, 2, 1, 3, 3, 0, 1, 2, 1, 2, 2, 3, 0, 0, 0, 1, 1, 1, 0, 3]}
