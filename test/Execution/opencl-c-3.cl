// RUN: %execute %s --not-on-mesa --flags=-cl-std=CL3.0
#define RELAXED memory_order_relaxed, memory_scope_work_group
kernel void count(global atomic_int *total, global int *out) {
  local atomic_uint tickets;
  if (get_local_linear_id() == 0)
    atomic_init(&tickets, 0);
  work_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_work_group);
  atomic_fetch_add_explicit(total, atomic_fetch_add_explicit(&tickets, 1, RELAXED), RELAXED);
  work_group_barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_linear_id()] = atomic_load_explicit(&tickets, RELAXED) + get_enqueued_local_size(1) * 100;
}
// LAUNCH: count(zeros(1), zeros(24), items=[4, 6], group=[4, 3], offset=[5, 7]) == {0: [2 * sum(range(12))], 1: [312] * 24}

kernel void swap(global atomic_int *cell, global int *out) {
  int expected = 1;
  for (int i = 0; i < 2; i++)
    out[i] = atomic_compare_exchange_strong_explicit(cell, &expected, 5, memory_order_relaxed, RELAXED);
  out[2] = expected;
}
// LAUNCH: swap(ints([2]), zeros(3)) == {0: [5], 1: [0, 1, 2]}

kernel void trailing(global char4 *narrow, global long *wide) {
  *narrow = ctz(*narrow);
  *wide = ctz(*wide);
}
// LAUNCH: trailing(chars([0, -128, 12, 1]), longs([1 << 40])) == {0: [8, 7, 2, 0], 1: [40]}
