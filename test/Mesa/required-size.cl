// Mesa ignores reqd_work_group_size if the host gives no size.
// RUN: %execute %s --chips=cypress,cayman,cedar --no-spir

__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void global_ids(global int *p) { p[get_global_id(0)] += 3; }

__attribute__((reqd_work_group_size(4, 1, 1)))
kernel void own_ids(global int *p) {
  int x = get_group_id(0) * get_local_size(0) + get_local_id(0);
  p[get_global_id(1) * get_global_size(0) + x] += 3;
}

// LAUNCH: [k(ints(range(1024)), items=items) == {0: range(3, 1027)} for k, items in ((global_ids, 1024), (own_ids, [32, 32]))]
