// RUN: %execute %s
// The padding of a three-element vector is poison, and shares a dword.
kernel void k(global char *in, global char3 *out, global short3 *wide) {
  volatile char bytes[4];
  local volatile char shared[4];
  for (int i = 0; i < 4; ++i)
    shared[i] = bytes[i] = in[i];
  out[0] = vload3(0, (private char *)bytes);
  out[1] = vload3(0, (local char *)shared + 1);
  wide[0] = convert_short3(vload3(0, (private char *)bytes + 1));
}
// LAUNCH: k(chars([1, 2, 3, 4]), zeros(8, "b"), zeros(4, "h"))
//   == {1: [1, 2, 3, None, 2, 3, 4, None], 2: [2, 3, 4, None]}

// What is stored in part of a dword is frozen, here after a long chain of selects.
kernel void remainder_to_short(global short *o, ulong divisor) { *o = 5 % divisor; }

// LAUNCH: [remainder_to_short(zeros(2, "h"), Ulong(d)) == {0: [5 % d, 0]} for d in (3, 1 << 40)]
