// RUN: %execute %s --flags=-g

kernel void mirror(global int *v) {
  local int tile[64];
  tile[get_local_id(0)] = v[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  v[get_global_id(0)] = tile[63 - get_local_id(0)];
}

// LAUNCH: mirror(ints(range(64)), items=64, group=64) == {0: range(63, -1, -1)}
