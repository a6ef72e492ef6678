// The output does not depend on the threads, nor on remarks, which stop them.
// RUN: %clover %s -o %t.1 -flto-jobs=1
// RUN: %clover %s -o %t.5 -flto-jobs=5
// RUN: cmp %t.1 %t.5
// RUN: %clover %s -o %t.r -Rpass=loop-unroll 2>&1 | FileCheck --check-prefix=REMARK %s
// RUN: cmp %t.1 %t.r
// REMARK-COUNT-4: threads.cl:{{.*}} remark: completely unrolled loop

// The program does go in parts, and its kernels keep their order.
// RUN: %clover -c %s -o %t.o -ftime-trace=%t.json -ftime-trace-granularity=0
// RUN: grep -q 'optimize a partition' %t.json
// RUN: %clover -g %s -o %t.g && clover-objdump --verify %t.g
// RUN: %clover -S -emit-llvm %s -o - | FileCheck %s
// CHECK: @primes = internal
// CHECK: define {{.*}} @small(
// CHECK: define {{.*}} @first(
// CHECK: define {{.*}} @second(
// CHECK: define {{.*}} @third(

// RUN: %execute %s --chips=cypress

constant uint primes[] = {2, 3, 5, 7, 11, 13, 17, 19};

uint mix1(uint x) { return rotate(x, 5u) * primes[x & 7] + 1; }
uint mix8(uint x) { return mix1(mix1(mix1(mix1(mix1(mix1(mix1(mix1(x)))))))); }
uint mix64(uint x) { return mix8(mix8(mix8(mix8(mix8(mix8(mix8(mix8(x)))))))); }

kernel void small(global uint *p) {
  for (int i = 0; i < 3; i++) p[i] += i;
}

#define LARGE(name, n)                                                         \
  kernel void name(global uint *p) {                                           \
    local uint shared[4];                                                      \
    size_t id = get_local_id(0);                                               \
    shared[id] = mix64(mix64(p[id] + n));                                      \
    barrier(CLK_LOCAL_MEM_FENCE);                                              \
    for (int i = 0; i < 4; i++) p[id] += shared[i] >> i;                       \
  }
LARGE(first, 1) LARGE(second, 2) LARGE(third, 3)

// LAUNCH: [k(uints([1, 2, 3, 4]), items=4, group=4) == POCL for k in (first, second, third)]
