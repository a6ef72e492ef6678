// RUN: %execute %s

__attribute__((noinline)) int twice(int x) { return x + x; }
kernel void apply(global int *v) {
  v[get_global_id(0)] = twice(v[get_global_id(0)]);
}

kernel void outer(global int *v) { apply(v); apply(v); }

// LAUNCH: apply(ints([1, -4]), items=2) == {0: [2, -8]}
// LAUNCH: outer(ints([1, -4]), items=2) == {0: [4, -16]}
