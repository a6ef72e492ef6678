// RUN: %execute %s --roundings

// The code generator picks a cheaper division where it knows the operands to be narrow.
#define PAIR(Wide, A, B) *o++ = (Wide)(A)a / (Wide)(B)b; *o++ = (Wide)(A)a % (Wide)(B)b;
#define ROW(Wide, A) PAIR(Wide, A, char) PAIR(Wide, A, ushort)

kernel void k(global long *o, global const int *dividends, int b) {
  int a = dividends[get_global_id(0)];
  o += 32 * get_global_id(0);
  ROW(int, char) ROW(int, short) ROW(int, ushort) ROW(uint, char) ROW(uint, short) ROW(ulong, char)
  PAIR(long, int, int) PAIR(long, char, char)
  *o++ = (a << 8 >> 8) / (b << 8 >> 8);
  *o++ = 0xFFFFFFFEu / (ushort)b;
  *o++ = ULONG_MAX % (uchar)b;
}

// LAUNCH: [k(zeros(32 * len(edges), "q"), ints(edges), Int(b), items=len(edges)) == POCL
//   for edges in [[sign * (1 << n) + d for n in (1, 7, 8, 15, 16, 23, 31) for sign in (1, -1) for d in (-1, 0, 1)]]
//   for b in (-1, 1, 3, -7, 127, 255, 32769, -8388607)]
