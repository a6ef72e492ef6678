// RUN: %execute %s
// A choice between two parameters is not a read at a chosen address.
// LAUNCH: k(zeros(3), Int(1), Int(7), Int(9), items=[2, 6], group=[2, 3]) == {0: [7, 3, 2]}
// LAUNCH: k(zeros(3), Int(0), Int(7), Int(9), items=[2, 6], group=[2, 3]) == {0: [9, 2, 1]}
kernel void k(global int *out, int which, int first, int second) {
  out[0] = which ? first : second;
  out[1] = get_local_size(which);
  out[2] = which ? get_num_groups(1) : get_num_groups(0);
}
