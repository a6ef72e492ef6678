// Clang's own math built-ins, for which the selector would want a library.
// RUN: %execute %s --chips=cypress --no-spir
// RUN: not %clover -DREFUSED %s -o %t 2>&1 | FileCheck %s

kernel void k(global const float *in, global float *out, global long *whole) {
  size_t i = get_global_id(0);
  float x = in[i];
  vstore4((float4)(__builtin_sinhf(x), __builtin_coshf(x), __builtin_tanhf(x),
                   __builtin_atanf(x)), i, out);
  vstore2((long2)(__builtin_lroundf(x), __builtin_lrintf(x)), i, whole);
}

// LAUNCH: k(floats([0.5, -2.5, 1.25]), zeros(12, "f"), zeros(6, "q"), items=3, ulps=5)
//   == {1: [f(x) for x in (0.5, -2.5, 1.25) for f in (sinh, cosh, tanh, atan)],
//       2: [1, 0, -3, -2, 1, 1]}

#ifdef REFUSED
// CHECK: error: the address of a call frame is not supported
// CHECK: error: a trap is not supported
kernel void refused(global size_t *p) {
  *p = (size_t)__builtin_frame_address(0);
  __builtin_trap();
}
#endif
