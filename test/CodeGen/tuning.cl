// What is only there for speed is in the code, and leaves the results right.
// RUN: %clover %s -o %t && clover-objdump %t | FileCheck %s
// RUN: %execute %s

// CHECK-LABEL: kernel neighbours
// CHECK: VFETCH {{.*}} FORMAT:32_32_32{{$}}
// CHECK-NOT: VFETCH
// LAUNCH: neighbours(zeros(2), ints([1, 2, 4, 8]), Int(1), items=2) == {0: [3, 6]}
kernel void neighbours(global int *out, global int *in, int first) {
  int i = get_global_id(0) + first;
  out[i - first] = in[i + 1] - in[i - 1];
}

// CHECK-LABEL: kernel paired
// CHECK: LDS_READ2_RET
// CHECK-DAG: OQAP
// CHECK-DAG: OQBP
// LAUNCH: paired(ints([1, 10, 100, 1000]), items=4, group=4) == {0: [-90, -999, 999, 90]}
kernel void paired(global int *v) {
  local int shared[4];
  int i = get_local_id(0);
  shared[i] = v[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  v[i] = shared[i ^ 1] - shared[i ^ 2];
}

// CHECK-LABEL: kernel flat
// CHECK-NOT: JUMP
// CHECK: MEM_RAT
// LAUNCH: flat(ints([3, -3]), items=2) == {0: [51, -22]}
kernel void flat(global int *v) {
  int x = v[get_global_id(0)];
  if (x > 0)
    x = (x << 4) + (x ^ 1) + (x >> 1);
  else
    x = (x << 3) - (x | 1) + (x >> 2);
  v[get_global_id(0)] = x;
}

// CHECK-LABEL: kernel strided
// CHECK: LOOP_START
// CHECK-NOT: MULLO
// CHECK-COUNT-4: VFETCH
// CHECK-NOT: MULLO
// CHECK: LOOP_END
// LAUNCH: strided(zeros(1), ints(range(20)), Int(6), Int(3)) == {0: [45]}
kernel void strided(global int *out, global int *in, int count, int stride) {
  int sum = 0;
  for (int i = 0; i < count; i++)
    sum += in[i * stride];
  *out = sum;
}

// CHECK-LABEL: kernel divided
// CHECK: RECIP
// CHECK: LOOP_START
// CHECK-NOT: RECIP
// CHECK: LOOP_END
// LAUNCH: divided(ints([100, -100, -2**31, 2**31 - 1]), zeros(4), Int(4), Int(-7)) == {0: [-14, 14, 306783378, -306783378], 1: [2, -2, -2, 1]}
// LAUNCH: divided(ints([5, -2**31]), zeros(2), Int(2), Int(-2**31)) == {0: [0, 1], 1: [5, 0]}
// LAUNCH: divided(ints([5, -2**31]), zeros(2), Int(2), Int(1)) == {0: [5, -2**31], 1: [0, 0]}
kernel void divided(global int *v, global int *rests, int count, int by) {
  for (int i = 0; i < count; i++) {
    int x = v[i];
    v[i] = x / by, rests[i] = x % by;
  }
}

// CHECK-LABEL: kernel saturated
// CHECK: ADD {{.*}} CLAMP
// LAUNCH: saturated(floats([-3, 0.25, 3, float("nan")]), items=4) == {0: [0, 0.75, 1, 0]}
kernel void saturated(global float *v) {
  v[get_global_id(0)] = fmin(fmax(v[get_global_id(0)] + 0.5f, 0), 1);
}
