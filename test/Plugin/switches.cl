// RUN: %clover %s -o %t 2>&1 | FileCheck --implicit-check-not=error --check-prefixes=SCRATCH,MESA,BARRIER -DLEVEL=warning %s
// RUN: not %clover -Werror %s -o %t 2>&1 | FileCheck --check-prefixes=SCRATCH,MESA,BARRIER -DLEVEL=error %s
// RUN: %clover -w -Werror %s -o %t 2>&1 | count 0
// RUN: %clover -Wno-clover-mesa -Wno-clover-scratch %s -o %t 2>&1 | FileCheck --implicit-check-not=warning: --check-prefix=BARRIER -DLEVEL=warning %s
// RUN: %clover -Werror -Wno-clover-mesa -Wno-clover-scratch -Wno-clover-barrier %s -o %t.checked
// MESA: [[LEVEL]]: {{.*}} [-Wclover-mesa]
// SCRATCH: [[LEVEL]]: {{.*}} [-Wclover-scratch]
// BARRIER: [[LEVEL]]: {{.*}} [-Wclover-barrier]

// RUN: %clover -w -fplugin-arg-clover-no-checks %s -o - | cmp - %t.checked
// RUN: not %clover -fplugin-arg-clover-nonsense %s -o %t 2>&1 | grep "no argument 'nonsense'"
kernel void k(global int *v) {
  int table[1000];
  table[v[0]] = atomic_inc(v);
  v[1] = table[v[2]];
  if (get_global_id(0) == 0)
    barrier(CLK_LOCAL_MEM_FENCE);
}

// RUN: not %clover -mcpu=barts -DDOUBLE %s -o %t 2>&1 | FileCheck --check-prefix=DOUBLE %s
#ifdef DOUBLE
// DOUBLE: switches.cl:[[#@LINE+1]]:{{.*}} barts has no double precision; use float, or compile for cypress, hemlock, cayman or aruba
kernel void precise(global double *v) { *v += 1; }
#endif
