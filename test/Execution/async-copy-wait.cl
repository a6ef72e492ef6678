// RUN: %execute %s

kernel void stage(global float *v, local float *tile) {
  event_t done = async_work_group_copy(tile, v, 64, 0);
  wait_group_events(1, &done);
  v[get_global_id(0)] = tile[63 - get_local_id(0)];
}

// LAUNCH: stage(floats(range(64)), Local(256), items=64, group=64) == {0: range(63, -1, -1)}
