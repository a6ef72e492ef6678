// A division is corrected to a whole number unless it need not be.
// RUN: %clover -S %s -o - | FileCheck --implicit-check-not=RNDNE --check-prefixes=CHECK,EXACT %s
// RUN: %clover -S -cl-fast-relaxed-math %s -o - | FileCheck --implicit-check-not=RNDNE %s
// RUN: %clover -S -cl-unsafe-math-optimizations %s -o - | FileCheck --implicit-check-not=RNDNE %s

// CHECK-LABEL: .kernel variable
// EXACT: RNDNE
kernel void variable(global float *p) { p[0] /= p[1]; }

// CHECK-LABEL: .kernel far_reciprocal
// EXACT: RNDNE
kernel void far_reciprocal(global float *p) { *p /= 41; }

// CHECK-LABEL: .kernel close_reciprocal
kernel void close_reciprocal(global float *p) { *p /= 10; }

// CHECK-LABEL: .kernel native
// CHECK: RECIP_IEEE
kernel void native(global float *p) { p[0] = native_divide(p[0], p[1]); }
