// RUN: %execute %s --not-on-mesa --chips=cypress
// Valid source that a translation to SPIR-V is apt to get wrong.

// LAUNCH: [labels(ints([0, 7, 20, 0]), Int(n)) == POCL for n in range(10)]
kernel void labels(global int *p, int n) {
  int r = p[1];
  switch (n) {
  case 1: case 3: case 8: break;
  case 2: r = p[2] / n; p[3] = 1; break;
  default: r = 9; p[2] = 4;
  }
  *p = r;
}

// LAUNCH: [rows(zeros(1), Int(n)) == POCL for n in (0, 1)]
kernel void rows(global int *p, int n) {
  int t[2][6] = {{n, n, n, 0, 0, 0}, {4, 5, 6, 7, 8, 9}};
  *p = t[n][n];
}

// LAUNCH: [pointers(zeros(3), Int(n)) == POCL for n in range(3)]
constant int numbers[] = {3, 5, 8};
constant struct __attribute__((packed)) { char tag; constant int *at; constant char *name; } entries[] = {
    {1, numbers + 1, "one"}, {2, 0, "other"}, {3, numbers, 0}};
kernel void pointers(global int *p, int n) {
  int *none[3] = {0, 0, 0};
  none[1] = &n;
  p[0] = entries[n].at ? *entries[n].at : entries[n].tag;
  p[1] = entries[n].name ? entries[n].name[1] : -1;
  p[2] = none[n] ? *none[n] : 77;
}

// LAUNCH: [flags(ints(range(8)), Int(n), items=8, group=8) == POCL for n in (1, 3)]
kernel void flags(global int *p, int given) {
  local int shared[8];
  size_t i = get_local_id(0);
  shared[i] = p[i];
  write_mem_fence(given);
  barrier(given);
  p[i] = shared[7 - i];
}

// LAUNCH: [truth(ints([1, -2, 3, -4, 0, 0, 0, 0]), Int(n)) == POCL for n in range(3)]
kernel void truth(global int4 *p, int n) {
  bool small = n < 1, odd = n & 1;
  int4 negative = p[0] < 0;
  p[1] = (int4)(small + odd, small > odd, any(negative), all(negative)) + (p[0] && negative);
  p[0][n] = (float)odd * 3;
}

// LAUNCH: [copies(ints(range(12)), Int(n)) == POCL for n in range(2)]
typedef struct { short a[3]; union { int i; char c[6]; } u; } record;
record changed(record r, int n) { r.a[n] += r.u.c[0]; return r; }
kernel void copies(global int *p, int n) {
  record first = {{1, 2, p[3]}, {p[5]}}, zeros[3] = {0}, second = n ? first : zeros[n];
  record third = changed(second, n);
  p[0] = third.a[0] + 10 * third.a[1] + 100 * third.u.i + 1000 * second.a[1];
}

// LAUNCH: arrays(floats([1.5, 2, 3, 4])) == POCL
kernel void arrays(global float *p) {
  local float shared[2][2];
  float whole[1];
  vstore4(vload4(0, p), 0, shared[0]);
  p[2] = modf(p[0], whole) + 10 * whole[0];
  vstore2(vload2(1, shared[0]), 0, p);
}

// LAUNCH: [nested(zeros(1), Int(n)) == POCL for n in range(5)]
kernel void nested(global int *p, int n) {
  int x = 5, y = 6;
  int *all[3][2][5] = {{{&x, 0, &y}, {0, &x}}, {{&y}, {&x, &x, 0, 0, &y}}, {{&x}, {0, &y, 0, &x}}};
  *p = (all[2][1][n] ? *all[2][1][n] : 1) + (all[0][0][n] ? 10 * *all[0][0][n] : 0);
}

// LAUNCH: widths(longs([0x123456789A, 0, 0])) == {0: [0x123456789A, 0x9A, 0x9B]}
kernel void widths(global long *p) {
  uchar low = p[0];
  p[1] = low;
  p[2] = low + 1u;
}
