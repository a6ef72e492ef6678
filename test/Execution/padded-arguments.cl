// RUN: %execute %s
// With their padding, these take nearly twice the limit.
#define PAIR(n) char c##n, long16 v##n
kernel void k(global long *out, PAIR(0), PAIR(1), PAIR(2), PAIR(3), PAIR(4), PAIR(5), PAIR(6)) {
  *out = c0 + v0.s0 + c3 * v3.s7 + c6 * v6.sf;
}
// LAUNCH: k(zeros(1, "q"), *(x for n in range(7) for x in (Char(n + 1), Long(*range(n, n + 16))))) == {0: [1 + 4 * 10 + 7 * 21]}
