// RUN: %clover %s -o %t 2>&1 | FileCheck --implicit-check-not=warning: --check-prefixes=SIZE,REREAD %s
// RUN: %clover -Wno-clover-reread %s -o %t 2>&1 | FileCheck --implicit-check-not=warning: --check-prefix=SIZE %s
// RUN: %clover -Wno-clover-group-size %s -o %t 2>&1 | FileCheck --implicit-check-not=warning: --check-prefix=REREAD %s
// RUN: %clover -Werror -Wno-clover-mesa %s -o %t
// RUN: not %clover -Werror %s -o %t

// SIZE: warning: {{.*}}'wide' {{.*}} up to 192 fit{{.*}} [-Wclover-group-size]
kernel void wide(global int *p, int n) {
  int a[80];
  for (int i = 0; i < n; i++)
    a[i] = i * get_global_id(0);
  p[get_global_id(0)] = a[n / 2];
}

__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void wide_in_small_groups(global int *p, int n) {
  int a[80];
  for (int i = 0; i < n; i++)
    a[i] = i * get_global_id(0);
  p[get_global_id(0)] = a[n / 2];
}

// REREAD: warning: {{.*}}'rereads' may read what it has written through 'p'{{.*}} [-Wclover-reread]
kernel void rereads(global int *p, int n) {
  p[get_global_id(0)] = n;
  barrier(CLK_GLOBAL_MEM_FENCE);
  p[64 + get_global_id(0)] = p[n];
}

kernel void reads_first(global int *p) { p[get_global_id(0)] += 1; }

// The runtime's own choice of a group fits, and a larger one is refused.
// RUN: %clover -w %s -o %t && clover-run %t wide --global=512 zeros:512 4 | grep '^p = 0 2 4 '
// RUN: not clover-run %t wide --global=256 --local=256 zeros:256 4 2>&1 | grep 'up to 192 items on cypress'
