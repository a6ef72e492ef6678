// RUN: %clover %s -o %t 2>&1 | FileCheck --implicit-check-not=warning: --check-prefixes=CHECK,SIZE,REREAD %s
// RUN: %clover -Wno-clover-reread %s -o %t 2>&1 | FileCheck --implicit-check-not=warning: --check-prefixes=CHECK,SIZE %s
// RUN: %clover -Wno-clover-group-size %s -o %t 2>&1 | FileCheck --implicit-check-not=warning: --check-prefixes=CHECK,REREAD %s
// RUN: not %clover -Werror %s -o %t
// RUN: %clover -Werror -Wno-clover-mesa %s -o %t
// RUN: %mesa %load %t | grep -x 'kernels: made_for_its_size reads_first'
#define GATHER(id)                                                             \
  int a[80];                                                                   \
  for (int i = 0; i < n; i++)                                                  \
    a[i] = i * (id);                                                           \
  p[id] = a[n / 2];

// With no required size, 256 work-items fit on every chip.
// CHECK: warning: {{.*}}'any_size' needs scratch memory
kernel void any_size(global int *p, int n) { GATHER(get_global_id(0)) }
// RUN: for chip in cypress cedar; do %clover -w -mcpu=$chip %s -o %t && \
// RUN:   clover-run --chip=$chip %t any_size --global=256 --local=256 zeros:256 4 | grep '^p = 0 2 4 ' || exit; done

// Mesa grants Evergreen's groups 240 GPRs a lane, and Cayman's 248.
// RUN: for budget in cypress=60 cedar=30 cayman=62; do \
// RUN:   %clover -w -mcpu=${budget%=*} %s -o %t -mllvm -amdgpu-clover-print-after=select 2>&1 \
// RUN:   | grep "reads_first.* gprs=${budget#*=}" || exit; done

// Mesa would give this one 256 if the host left the size open.
// SIZE: warning: {{.*}}'small_groups' {{.*}} up to 128 items{{.*}} Mesa will not list it
__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void small_groups(global int *p, int n) { GATHER(get_global_id(0)) }

__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void made_for_its_size(global int *p, int n) { GATHER(get_group_id(0) * 64 + get_local_id(0)) }

// REREAD: warning: {{.*}}'rereads' may read what it has written through 'p'
kernel void rereads(global int *p, int n) {
  p[get_global_id(0)] = n;
  barrier(CLK_GLOBAL_MEM_FENCE);
  p[64 + get_global_id(0)] = p[n];
}

kernel void reads_first(global int *p) { p[get_global_id(0)] += 1; }
