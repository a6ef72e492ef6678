// An atomic whose result is not used has an instruction of its own.
// RUN: %execute %s

#define ALL(p, x)                                                              \
  atomic_add(p, x), atomic_sub(p + 1, x), atomic_and(p + 2, ~(1 << x % 9)),    \
      atomic_or(p + 3, x << 9), atomic_xor(p + 4, x * x), atomic_min(p + 5, x - 9), \
      atomic_max(p + 6, x), atomic_inc(p + 7), atomic_dec(p + 8),              \
      atomic_xchg(p + 9, 77), atomic_cmpxchg(p + 10, 15, 78),                  \
      atomic_cmpxchg(p + 11, 14, 79)

kernel void in_local(global int *out) {
  local int cells[14];
  int id = get_local_id(0);
  if (id < 14) cells[id] = out[id];
  barrier(CLK_LOCAL_MEM_FENCE);
  ALL(cells, id);
  atomic_min((local uint *)cells + 12, id - 9);
  atomic_max((local uint *)cells + 13, id - 9);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id < 14) out[id] = cells[id];
}

kernel void in_global(global int *out) {
  int id = get_local_id(0);
  ALL(out, id);
}

// LAUNCH: [k(ints([15] * 14), items=70, group=70) == POCL for k in (in_local, in_global)]
