// RUN: %execute %s
// The card has a fast path for each way in which lanes can lie in memory.
kernel void permute(global int *out, global const int *in, global const int *at) {
  local int copy[128];
  int i = get_local_id(0);
  copy[i] = in[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  out[i] = in[at[i]];
  out[128 + i] = copy[at[i]];
}
// LAUNCH: [permute(zeros(256), ints(range(1000, 1128)), ints(at), items=128, group=128)
//   == {0: [1000 + n for n in at] * 2}
//   for f in (lambda i: i, lambda i: 127, lambda i: i // 8, lambda i: 2 * i % 128, lambda i: 127 - i,
//             lambda i: i % 8 * 4 + 99, lambda i: i % 2 * 31, lambda i: i % 2 * 32, lambda i: 37 * i % 128)
//   for at in [[f(i) for i in range(128)]]]
