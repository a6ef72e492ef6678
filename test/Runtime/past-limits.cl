// A kernel that is past a limit cannot be launched, and the others still run.
// RUN: %load %s
// RUN: clover-run %s fits zeros:1 | grep -x 'v = 7'
// RUN: for k in local_memory group private_memory operations; do \
// RUN:   not clover-run %s $k zeros:1 2>&1 | grep "kernel '$k' is past a limit" || exit; done

// Offline it is an error, unless that is turned off.
// RUN: not %clover %s -o %t
// RUN: %clover -Wno-error=clover-limits -Wno-clover-mesa -Wno-clover-scratch %s -o %t 2>&1 | FileCheck %s
// RUN: clover-run %t fits zeros:1 | grep -x 'v = 7'
// RUN: clover-objdump %t | grep 'more than the chip has' | count 7
// RUN: clover-objdump --verify --strict %t
// CHECK-DAG: warning: kernel 'local_memory' has 65536 bytes of local memory{{.*}} [-Wclover-limits]
// CHECK-DAG: warning: kernel 'group' requires work-groups of 1024 items
// CHECK-DAG: warning: the arguments of kernel 'arguments' take
// CHECK-DAG: warning: kernel 'images' has too many images
// CHECK-DAG: warning: kernel 'private_memory' has 400000 bytes of private arrays
// CHECK-DAG: warning: kernel 'operations' has {{[0-9]+}} operations
// CHECK-DAG: warning: the control flow of kernel 'stack' nests deeper

// With nothing left to run, the build fails.
// RUN: not clover-run %s group --options=-DALONE zeros:1 2>&1 | grep 'each kernel is past a limit'

__attribute__((reqd_work_group_size(32, 32, 1))) kernel void group(global int *v) { *v = 1; }

#ifndef ALONE
kernel void local_memory(global int *v) {
  local int tile[16384];
  tile[get_local_id(0)] = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  *v = tile[*v];
}

typedef struct { int parts[2000]; } Large;
kernel void arguments(global int *v, Large large) { *v = large.parts[7]; }

#define THREE(f, x) f(x##0), f(x##1), f(x##2)
#define IMAGE(x) write_only image2d_t x
#define WRITE(x) write_imagei(x, (int2)0, (int4)1)
kernel void images(THREE(IMAGE, a), THREE(IMAGE, b), THREE(IMAGE, c)) {
  THREE(WRITE, a), THREE(WRITE, b), THREE(WRITE, c);
}

kernel void private_memory(global int *v) {
  volatile int table[100000];
  table[*v] = 1;
  *v = table[v[1]];
}

#define FOUR(x) x x x x
#define LEVEL(name, below) int name(int x) { FOUR(FOUR(x = below(x);)) return x; }
int f0(int x) { return x * x + 1; }
LEVEL(f1, f0) LEVEL(f2, f1) LEVEL(f3, f2) LEVEL(f4, f3) LEVEL(f5, f4) LEVEL(f6, f5)
kernel void operations(global int *v) { *v = f6(*v); }

__attribute__((reqd_work_group_size(256, 1, 1))) kernel void stack(volatile global int *v) {
#define NEST(x) FOUR(FOUR(FOUR(x x x)))
  NEST(for (int i = v[1]; i < v[2]; v[3] = i++)) v[0] = 1;
}

kernel void fits(global int *v) { *v = 7; }
#endif
