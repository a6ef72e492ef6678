// RUN: %clover -flto -S %s -o %t.ll
// RUN: for chip in aruba barts caicos cayman cedar cypress hemlock juniper palm redwood sumo sumo2 turks; do \
// RUN:   %clover -mcpu=$chip %s -o %t && clover-run --chip=$chip %t k 5,0 | FileCheck %s || exit; \
// RUN:   %clover -mcpu=$chip -S -emit-llvm %s -o - | llc -mcpu=$chip -filetype=obj -o %t && \
// RUN:   clover-run --chip=$chip %t k 5,0 | FileCheck %s || exit; done
// CHECK: v = 5 15

// RUN: not %clover -mcpu=rv770 %s -o %t 2>&1 | FileCheck --check-prefix=BAD %s
// RUN: not %clover -mcpu=gfx900 %s -o %t 2>&1 | FileCheck --check-prefix=BAD %s
// RUN: not llc -mcpu=rv770 %t.ll -o %t 2>&1 | FileCheck --check-prefix=BAD %s
// BAD: choose one of aruba, barts, caicos, cayman, cedar, cypress, hemlock, juniper, palm, redwood, sumo, sumo2, turks
kernel void k(global int *v) { v[1] = v[0] * 3; }
