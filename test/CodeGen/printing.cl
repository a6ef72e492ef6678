// What is printed after any pass reads back as it is, and the rest of the passes
// then give what the compiler gave.
// RUN: %clover -w %s -o %t -mllvm -amdgpu-clover-gprs=9 -mllvm -amdgpu-clover-print-after=all 2> %t.log
// RUN: FileCheck %s < %t.log
// RUN: grep -v '^;' %t.log > %t.all
// RUN: clover-opt %t.all | diff - %t.all
// RUN: sed 's/$/\r/; 1s/^/\xef\xbb\xbf/' %t.all | clover-opt | diff - %t.all
// RUN: %clover -w %s -o %t -mllvm -amdgpu-clover-print-after=select 2> %t.first
// RUN: %clover -w %s -o %t -mllvm -amdgpu-clover-print-after=insert-waits 2> %t.last
// RUN: clover-opt --finish %t.first | sed 's/%%[0-9]*/%%/g' > %t.finished
// RUN: sed '1d; s/%%[0-9]*/%%/g' %t.last | diff - %t.finished

// CHECK: ; After select
// CHECK-NEXT: kernel "k" selected
// CHECK: ; After schedule
// CHECK-NEXT: kernel "k" scheduled
// CHECK: ; After insert-waits

// RUN: not %clover %s -o %t -mllvm -amdgpu-clover-print-after=shedule 2>&1 | FileCheck --check-prefix=NAME %s
// RUN: not clover-opt --run-pass=shedule %t.first 2>&1 | FileCheck --check-prefix=NAME %s
// NAME: no pass is called 'shedule'; there are expand-halves, simplify,
// RUN: not clover-opt --run-pass=schedule %t.first 2>&1 | FileCheck --check-prefix=STAGE %s
// STAGE: schedule takes a kernel that is paired, but 'k' is selected

constant int table[] = {3, 1, 4, 1, 5, 9, 2, 6};

kernel void k(global int *p, global double *d, local int *l, read_only image2d_t in,
              write_only image2d_t out, int n) {
  int small[4] = {p[0], p[1], p[2], p[3]}, large[200];
  int16 held = vload16(1, p) * vload16(2, p);
  for (int i = 0; i < n; i++) {
    large[p[i]] = small[i & 3]++ + table[i & 7];
    if (atomic_inc(p) == 9)
      return;
    if (l[i] < 0)
      break;
    barrier(CLK_GLOBAL_MEM_FENCE);
    d[i] = -fabs(d[i]) * d[i + 1];
  }
  vstore16(held + large[n], 1, p);
  write_imagef(out, (int2)(n), read_imagef(in, CLK_FILTER_LINEAR, (float2)(n)));
}
