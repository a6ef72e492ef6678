// RUN: %execute %s
constant int table[] = {10, 20, 30};
kernel void k(global int *out, constant int *given) {
  uint i = get_global_id(0);
  constant int *p = i % 2 ? table : given;
  for (uint n = 0; n < i / 2; n++)
    p++;
  out[i] = *p;
}
// LAUNCH: k(zeros(6), ints([1, 2, 3]), items=6) == {0: [1, 10, 2, 20, 3, 30]}
