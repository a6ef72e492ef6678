// RUN: %execute %s --chips=cypress,cayman --no-spir
// Mesa rounds the bytes of the local arguments down to dwords, so a kernel that
// may use the rest declares a dword for it.
#define REVERSE(name, T, ...) kernel void name(global int *p, __VA_ARGS__) { \
  int i = get_local_id(0); ((local T *)last)[i] = p[i]; barrier(CLK_LOCAL_MEM_FENCE); \
  p[i] = ((local T *)last)[get_local_size(0) - 1 - i]; }
REVERSE(bytes, char, local char *last)
REVERSE(halves, short, local char *first, local short *last)
REVERSE(cast, char, local int *last)
REVERSE(dwords, int, local char *first, local int *last)

// LAUNCH: [k(ints(range(n)), *map(Local, sizes), items=n, group=n) == {0: range(n - 1, -1, -1)} for k, n, sizes in [
//   (bytes, 1, [1]), (bytes, 6, [6]), (bytes, 7, [7]), (halves, 3, [3, 6]), (cast, 5, [5]), (dwords, 3, [1, 12])]]

// Whole dwords need none, and our own runtime gives all kernels the whole 32 KiB.
// RUN: %clover %s -o %t && clover-objdump --no-disassembly %t | FileCheck %s
// CHECK: kernel bytes
// CHECK-NEXT: lds 4,
// CHECK: kernel dwords
// CHECK-NEXT: lds 0,
// RUN: clover-run %t bytes --global=2 --local=2 1,2 local:32768 | grep -x 'p = 2 1'
