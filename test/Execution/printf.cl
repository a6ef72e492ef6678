// RUN: %clover -w %s -o %t && clover-run %t k 7 | FileCheck --match-full-lines %s
// RUN: %clover -w -O0 -mcpu=barts %s -o %t && clover-run %t k 7 | FileCheck --match-full-lines %s
// RUN: clover-spirv %s -o %t.spv && clover-run --chip=cayman %t.spv k 7 | FileCheck --match-full-lines %s
// RUN: clover-run %t flood --global=100000 zeros:1 --print=lost | FileCheck --check-prefix=FULL %s
kernel void k(int n) {
  // CHECK: 7 -0007 0x7 7% z
  printf("%d %05d %#x %hhu%% %c\n", n, -n, n, (uchar)(n + 256), 'z');
  // CHECK-NEXT: 3.500 7.0e+00 -7696581394432 odd
  printf("%.3f %.1e %ld %s\n", n / 2.0f, (float)n, -(long)n << 40, n % 2 ? "odd" : "even");
  // CHECK-NEXT: 7,8,9 0.5,7
  printf("%v3hhd %v2hlg\n", (char3)(n, n + 1, n + 2), (float2)(0.5f, n));
}

// A record takes 12 of the buffer's 2^20 bytes.
// FULL: lost = 12619
kernel void flood(global int *lost) {
  if (printf("%d%d", 0, 1) != 0)
    atomic_inc(lost);
}
