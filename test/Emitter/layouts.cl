// RUN: for abi in mesa-17.0 mesa-20.3 mesa-20.3-32 mesa-21.0 mesa-21.0-32 mesa-21.1 mesa-25.1-32; do \
// RUN:   %clover -mabi=$abi %s -o %t.$abi && clover-objdump --no-disassembly %t.$abi | head -n 1 && \
// RUN:   wc -c < %t.$abi && clover-run %t.$abi k zeros:1 local:1 || exit; done | FileCheck %s

// The sizes follow from the fields that each layout adds: 4 + 27 bytes of
// attributes and 4 + 3 host words, then 8 bytes for printf.
// CHECK:      layout of Mesa 17.0 to 20.2
// CHECK-NEXT: [[#E:]]
// CHECK-NEXT: v = 7
// CHECK-NEXT: layout of Mesa 20.3, 64-bit host
// CHECK-NEXT: [[#E+59]]
// CHECK-NEXT: v = 7
// CHECK-NEXT: layout of Mesa 20.3, 32-bit host
// CHECK-NEXT: [[#E+47]]
// CHECK-NEXT: v = 7
// CHECK-COUNT-2: 64-bit host
// CHECK-NEXT: [[#E+67]]
// CHECK-NEXT: v = 7
// CHECK-NEXT: layout of Mesa 21.1 to 25.1, 32-bit host
// CHECK-NEXT: [[#E+55]]
// CHECK-NEXT: v = 7

// Before 21.3, the alignment is that of a local argument's slot.
// RUN: od -v -A n -t u4 -j 45 -N 16 %t.mesa-17.0 | FileCheck --check-prefix=SLOT %s
// SLOT: 3 4 4 4

// RUN: %clover %s -o %t && %clover -mabi=mesa-25.1 %s -o - | cmp - %t
// RUN: %clover -mabi=mesa-17.0 -c -flto %s -o %t.o && %clover %t.o -o %t.linked
// RUN: clover-run %t.linked k zeros:1 local:1 | grep 'v = 7'
__attribute__((reqd_work_group_size(1, 1, 1)))
kernel void k(global int *v, volatile local int4 *scratch) {
  scratch->y = 7;
  *v = scratch->y;
}
