// No front end but Clang says that a function may hold a barrier. Its call must not be copied
// into the arms of a branch.
// RUN: %execute %s --chips=cypress

__attribute__((noinline)) void meet(void) { barrier(CLK_LOCAL_MEM_FENCE); }

kernel void k(global int *out, int base) {
  local int shared;
  int id = get_local_id(0);
  if (id == 0)
    shared = base;
  meet();
  if (id == 0)
    out[0] = base;
  else
    out[id] = shared + id;
}

// LAUNCH: [k(zeros(4), Int(100), items=4, group=4) == {0: [100, 101, 102, 103]}]
