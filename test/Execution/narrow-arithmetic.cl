// Small factors take the 24-bit multiplier, and small operands the short division.
// RUN: %execute %s
// RUN: %clover %s -o %t && clover-objdump %t | FileCheck --check-prefixes=CHECK,EVERGREEN %s
// RUN: %clover %s -mcpu=cayman -o %t && clover-objdump %t | FileCheck --check-prefixes=CHECK,CAYMAN %s

// CHECK-LABEL: kernel unsigned_products
// CHECK-DAG: MULADD_UINT24
// CHECK-DAG: MUL_UINT24
// CHECK-DAG: MULLO_INT
// LAUNCH: unsigned_products(zeros(3, "I"), Uint(0x1FFFFFF), Uint(0xFFFFFD)) ==
//   {0: [(0xFFFFFF * 0xFFFFFD + 7) % 2**32, 0xFFFF * 0xFD, 0x1FFFFFF * 0xFFFF % 2**32]}
kernel void unsigned_products(global uint *out, uint x, uint y) {
  out[0] = mad24(x & 0xFFFFFF, y, 7U);
  out[1] = (uint)(ushort)x * (uchar)y;
  out[2] = (x & 0x1FFFFFF) * (y >> 8);
}

// CHECK-LABEL: kernel signed_products
// EVERGREEN-NOT: INT24
// CAYMAN: MULADD_INT24
// LAUNCH: signed_products(zeros(1), Int(-8388608), Int(201)) == {0: [-8388608 * 201 - 5]}
kernel void signed_products(global int *out, int x, int y) { *out = mad24(x, y, -5); }

// CHECK-LABEL: kernel quotients
// CHECK: JUMP
// LAUNCH: quotients(longs([0] * 8), longs([2**32 - 1, 2**32, -7, 9]), longs([7, 7, 2, 2**33]), items=4) ==
//   {0: [(2**32 - 1) // 7, 3, 2**32 // 7, 4, -3, -1, 0, 9]}
kernel void quotients(global long *out, global long *x, global long *y) {
  size_t i = get_global_id(0);
  vstore2((long2)(x[i] / y[i], x[i] % y[i]), i, out);
}
