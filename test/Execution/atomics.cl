// RUN: %execute %s --not-on-mesa
#define CHAIN(cell, own)                                                       \
  own[0] = atomic_add(cell, 77);                                               \
  own[1] = atomic_sub(cell, 5);                                                \
  own[2] = atomic_min(cell, 40);                                               \
  own[3] = atomic_max(cell, 10);                                               \
  own[4] = atomic_and(cell, 0x3C);                                             \
  own[5] = atomic_or(cell, 0x101);                                             \
  own[6] = atomic_xor(cell, -1);                                               \
  own[7] = atomic_inc(cell);                                                   \
  own[8] = atomic_dec(cell);                                                   \
  own[9] = atomic_xchg(cell, i & 3);                                           \
  own[10] = atomic_cmpxchg(cell, 2, 99);                                       \
  own[11] = *cell;
#define BOTH_SPACES(T, cells, out)                                             \
  uint i = get_global_id(0);                                                   \
  local T shared[96];                                                          \
  shared[get_local_id(0)] = cells[i];                                          \
  CHAIN((cells + i), (out + 24 * i))                                           \
  CHAIN((shared + get_local_id(0)), (out + 24 * i + 12))

kernel void with_sign(global int *cells, global int *out) { BOTH_SPACES(int, cells, out) }
kernel void without_sign(global uint *cells, global uint *out) { BOTH_SPACES(uint, cells, out) }
// LAUNCH: [k(ints(noise(192, -200, 200)), zeros(192 * 24), items=192, group=96) == POCL
//   for k in (with_sign, without_sign)]

kernel void tickets(global uint *next, global int *taken, global float *last) {
  taken[atomic_inc(next)]++;
  last[get_global_id(0) + 1] = atomic_xchg(last + get_global_id(0) + 1, 2.0f) + 1;
}
// LAUNCH: tickets(zeros(1), zeros(5000), floats(range(5001)), items=5000)
//   == {0: [5000], 1: [1] * 5000, 2: [0, *range(2, 5002)]}
