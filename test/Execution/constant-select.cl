// RUN: %execute %s

constant int A[4] = {1, 2, 3, 4};
constant int B[4] = {5, 6, 7, 8};
kernel void pick(global int *o, int c, int i) {
  constant int *p = c ? A : B;
  *o = p[i];
}

kernel void either(global int *o, constant int *given, int count) {
  size_t i = get_global_id(0);
  constant int *p = i & 1 ? A : given;
  for (int n = 0; n < count; ++n)
    o[i] += *p++;
}

// LAUNCH: [pick(zeros(1), Int(c), Int(1)) == {0: [6 - 4 * c]} for c in (0, 1)]
// LAUNCH: either(zeros(4), ints([10, 20, 30]), Int(3), items=4)
//   == {0: [60, 6, 60, 6]}
