// RUN: %execute %s

kernel void k(global uchar3 *o, global ushort3 *c) { o[0] = convert_uchar3(c[0] + c[1]); }

// LAUNCH: k(zeros(4, "B"), ushorts([1, 2, 300, 0, 10, 20, 30, 0])) == {0: [11, 22, 74, None]}
