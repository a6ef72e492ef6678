// RUN: %clover %s -o %t
// RUN: env R600_CLOVER_TIMEOUT=0.1 not clover-run %t k --global=1024 1 2>&1 | FileCheck %s
// CHECK: kernel 'k': the kernel ran for over 0.1 s [time-limit]

// Ctrl-C stops it too.
// RUN: { timeout --preserve-status -s INT -k 20 1 clover-run %t k --global=1024 1; test $? = 130; }
kernel void k(volatile global int *flag) { while (*flag) {} }
