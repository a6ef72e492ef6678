// A kernel that may read its own writes is hidden from Mesa, and no other is.
// RUN: %clover %s -DHIDDEN -o %t 2>&1 | FileCheck --implicit-check-not=warning: %s
// RUN: %mesa %load %t | FileCheck --check-prefix=LISTED %s
// RUN: %clover %s -O0 -o %t.O0 2>&1 | not grep -E "'(update|grid_stride|row)'"
// RUN: %execute %s --chips=cypress,cayman --no-spir
// LISTED: kernels: update {{.*}} swap{{$}}
#define KERNEL(name) kernel void name(global int *p, global const int *q, int n, int m)
#define I get_global_id(0)

KERNEL(update) { p[I] += n; }
KERNEL(grid_stride) { for (int i = I; i < 1000; i += get_global_size(0)) p[i] += q[i]; }
KERNEL(group_stride) { for (int i = I; i < 1000; i += get_num_groups(0) * get_local_size(0)) p[i] += q[i]; }
KERNEL(row) { for (int i = 0; i < n; i++) p[I * n + i] += i; }
KERNEL(unrolled_row) { for (int i = 0; i < 64; i++) p[I * 64 + i] *= n; }
KERNEL(backwards) { for (int i = n; i > 0; i--) p[I * 16 + i] = p[I * 16 + i - 1]; }
KERNEL(column) { for (int i = 0; i < n; i++) p[i * n + I] += i; }
KERNEL(square) { for (int y = 0; y < n; y++) for (int x = 0; x < n; x++) p[I * 64 + y * n + x] += y; }
KERNEL(in_bounds) { int x = I; for (int y = 0; y < n && x < m; y++) p[y * m + x] += y; }
KERNEL(guarded_tile) {
  int x = I;
#pragma unroll
  for (int y = 0; y < 4; y++)
    if (y < n && x < m)
      p[y * m + x] += q[y];
}
KERNEL(assumed) { __builtin_assume(m > 0); for (int i = 0; i < n; i++) p[I * 64 + i * m] += i; }
KERNEL(accumulate) { for (int i = 0; i < n; i++) p[I] += q[i] * q[I + i]; }
KERNEL(tiled_product) {
  local int tile[4];
  int sums[4] = {};
  for (int i = 0; i < n; i++) {
    tile[get_local_id(0)] = q[i * 4 + get_local_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    for (int j = 0; j < 4; j++)
      sums[j] += tile[j] * q[I + j];
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  }
  for (int j = 0; j < 4; j++)
    p[I * 64 + j * m] = sums[j] + 2 * p[I * 64 + j * m];
}
KERNEL(matrix_tile) {
  int row = get_global_id(1) * 2, column = I * 2;
#pragma unroll
  for (int i = 0; i < 4; i++)
    if (q[i] < n)
      p[(row + i / 2) * m + column + i % 2] += q[i];
}
// These do reread for some arguments, and get the stored value from a register.
KERNEL(two_updates) { p[I * 8] += 1; p[I * 8 + m] *= 3; }
KERNEL(swap) { int t = p[I * 8 + n]; p[I * 8 + n] = p[I * 8 + m]; p[I * 8 + m] = t; p[I * 8 + 7] = p[I * 8]; }

// LAUNCH: [k(ints(noise(1024, 0, 99)), ints(noise(1024, 0, 9)), Int(5), Int(m), items=4, group=4) == POCL
//   for k, ms in [(k, [2]) for k in (update, grid_stride, group_stride, row, unrolled_row, backwards, column, square, in_bounds, guarded_tile, assumed, accumulate)]
//   + [(k, [0, 2, 5]) for k in (tiled_product, two_updates, swap)] for m in ms]

// LAUNCH: matrix_tile(ints(range(32)), ints([1, 2, 9, 3]), Int(5), Int(8), items=[4, 2]) == POCL

// However many pairs of accesses it has, a kernel that reads first does not reread.
// RUN: %clover %s -DLARGE -o %t 2> %t.warnings && not grep 'may read' %t.warnings
#ifdef LARGE
#define X256(s) X16(X16(s))
#define X16(s) s s s s s s s s s s s s s s s s
KERNEL(reads_all_first) { int i = I; X256(i = p[p[i]];) X256(p[i ^= i * n] = m;) }
#endif

#ifdef HIDDEN
// CHECK: warning: {{.*}}'rounds' may read what it has written through 'p', so Mesa will not list it{{.*}} [-Wclover-mesa]
KERNEL(rounds) { for (int round = 0; round < n; round++) for (int i = 0; i < n; i++) p[I * n + i] += round * i; }
// CHECK: warning: {{.*}}'any_stride' may read
KERNEL(any_stride) { for (int i = 0; i < n; i++) p[I + i * m] += i; }
// CHECK: warning: {{.*}}'ends_of_row' may read
KERNEL(ends_of_row) { p[I * n] = 1; if (q[0]) p[I * n + n - 1] += 1; }
// CHECK: warning: {{.*}}'look_back' may read
KERNEL(look_back) { for (int i = m; i < n; i++) p[i] += p[i - m]; }
void advance(global int *restrict to, global const int *restrict from) { *to = *from + 1; }
// CHECK: warning: {{.*}}'ping_pong' may read
KERNEL(ping_pong) { for (int i = 0; i < n; i++) advance(p + (i & 1) * m, p + (~i & 1) * m); }
// CHECK: warning: {{.*}}'scatter' may read
KERNEL(scatter) { for (int i = 0; i < n; i++) p[q[i]]++; }
// CHECK: warning: {{.*}}'neighbour' may read
KERNEL(neighbour) { p[2 * I] = n; barrier(CLK_GLOBAL_MEM_FENCE); p[2 * I + 1] = p[2 * I + 2]; }
// CHECK: warning: {{.*}}'counted' may read
KERNEL(counted) { atomic_inc(p); p[I + 1] = p[m]; }
// CHECK: warning: {{.*}}'polls' may read
KERNEL(polls) { while (((volatile global int *)p)[m] < n) {} p[I] = n; }
// CHECK: warning: {{.*}}'part' may read
KERNEL(part) { ((global char *)p)[n] = 1; p[I + 64] = p[m]; }
#endif
