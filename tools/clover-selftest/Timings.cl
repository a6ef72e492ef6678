// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
// Each kernel keeps one part of the card busy, for a number of rounds.

#define TIMED_WITH(name, source) \
  kernel void name(global uint *out, source, uint rounds, uint parameter)
#define TIMED(name) TIMED_WITH(name, global uint *data)
#define ROUNDS _Pragma("nounroll") for (uint round = 0; round != rounds; round++)
#define TIMES(count) _Pragma("unroll") for (uint n = 0; n < count; n++)
#define ID get_global_id(0)
// The data has 16 MiB, more than any cache.
#define DWORDS (1 << 22)
// A place that the launch has not reached lately.
#define NEXT(step) (ID + (step) * get_global_size(0))

#define CHAIN(name, type, step, result) \
  TIMED(name) { \
    type x = *(global type *)data + ID, y = parameter + 1; \
    ROUNDS TIMES(64) x = step; \
    out[ID] = result; \
  }
CHAIN(chain, float, mad(x, y, y), as_uint(x))
CHAIN(four_chains, float4, mad(x, y, y), as_uint(x.x + x.y + x.z + x.w))
CHAIN(root_chain, float, native_sqrt(x), as_uint(x))
CHAIN(product_chain, uint, mul_hi(x, ~y), x)
#ifdef cl_khr_fp64
CHAIN(double_chain, double, fma(x, y, y), as_uint2(x).y)
#endif

TIMED(bare_loop) {
  uint x = ID;
  ROUNDS x = rotate(x, round);
  out[ID] = x;
}

TIMED(barriers) { ROUNDS TIMES(8) barrier(CLK_LOCAL_MEM_FENCE); }

// Each dword holds its own index, so a work-item stays in its bank.
TIMED(local_reads) {
  local uint shared[2048];
  for (uint n = get_local_id(0); n < 2048; n += get_local_size(0))
    shared[n] = n;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint at = get_local_id(0) * parameter % 2048;
  ROUNDS TIMES(16) at = shared[at];
  out[ID] = at;
}

TIMED(chase) {
  uint at = 0;
  ROUNDS at = data[at];
  out[ID] = at;
}

TIMED(reads) {
  uint sum = 0;
  ROUNDS TIMES(4) {
    uint at = NEXT(round * 4 + n) * parameter;
    sum += data[(at + at / DWORDS) % DWORDS];
  }
  out[ID] = sum;
}

TIMED(vector_reads) {
  uint4 sum = 0;
  ROUNDS TIMES(4) sum += ((global uint4 *)data)[NEXT(round * 4 + n) % (DWORDS / 4)];
  out[ID] = sum.x + sum.y + sum.z + sum.w;
}

TIMED(writes) { ROUNDS data[NEXT(round) % DWORDS] = round; }

TIMED(vector_writes) {
  ROUNDS((global uint4 *)data)[NEXT(round) % (DWORDS / 4)] = round;
}

TIMED(byte_writes) { ROUNDS((global uchar *)data)[NEXT(round) % DWORDS] = round; }

TIMED(additions) { ROUNDS atomic_add(data + ID * parameter, 1); }

TIMED_WITH(cached_chase, read_only image1d_buffer_t data) {
  uint at = 0;
  ROUNDS at = read_imageui(data, at).x;
  out[ID] = at;
}

TIMED_WITH(cached_reads, read_only image1d_buffer_t data) {
  uint sum = 0;
  ROUNDS TIMES(4)
    sum += read_imageui(data, (ID + (round * 4 + n) * 64) & (parameter - 1)).x;
  out[ID] = sum;
}
