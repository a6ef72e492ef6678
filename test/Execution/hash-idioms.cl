// RUN: %execute %s

// LAUNCH: k(ints(i * 0x1E3779B1 % 0x7FFFFFFF - i % 2 * 0x7FFFFFFF for i in range(66)),
//   zeros(64 * 8), items=64) == POCL
kernel void k(global uint *in, global uint8 *out) {
  size_t i = get_global_id(0);
  uint a = in[i], b = in[i + 1], c = in[i + 2];
  uint x = a >> 8, y = b >> 9, z = c >> 17;
  out[i] = (uint8)((a & b) ^ (a & c) ^ (b & c), bitselect(a + 1, b, (a + 1) ^ c),
                   (~a & b) | (c & (~a | b)), as_uint(as_uchar4(a).wzyx),
                   __builtin_bswap32(b), c - mad24(x, y, mad24(y, z, a)),
                   mad24(x, 32768u, b), (a + 0x5A827999) + rotate(b, 5u) + c);
}
