// LLVM expands this instruction itself, with intrinsics that the chips lack.
// RUN: %execute %s --chips=cypress,cayman

kernel void k(global const double *in, global double *out) {
  size_t i = get_global_id(0);
  out[i] = __builtin_fmod(in[2 * i], in[2 * i + 1]);
}

// LAUNCH: [k(doubles([x for p in pairs for x in p]), zeros(len(pairs), "d"), items=len(pairs))
//   == {1: [fmod(*p) for p in pairs]}
//   for pairs in [[(47, 10), (-47, 10), (1, 3), (1e300, 7), (0.3, 1e-300), (6, -3)]]]
