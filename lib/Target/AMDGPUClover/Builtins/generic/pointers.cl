// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The built-ins that take a pointer, for the generic address space of C++.
/// Once all is inlined, the compiler works out where each pointer leads.

#include "../Builtins.h"
// Our overloads would hide those that Clang declares by itself.
#include <opencl-c.h>

// clang-format off
#define FOR_EACH_VECTOR(M, T) M(T, 2) M(T, 3) M(T, 4) M(T, 8) M(T, 16)
#define FOR_EACH_SIZE(M, T) M(T, ) FOR_EACH_VECTOR(M, T)
#define EACH(i, count) _Pragma("unroll") for (int i = 0; i != count; ++i)

#define MOVES(T, n)                                                            \
  BUILTIN T##n vload##n(size_t offset, const generic T *p) {                   \
    T##n value;                                                                \
    EACH(i, n) value[i] = p[offset * n + i];                                   \
    return value;                                                              \
  }                                                                            \
  BUILTIN void vstore##n(T##n value, size_t offset, generic T *p) {            \
    EACH(i, n) p[offset * n + i] = value[i];                                   \
  }
#define INTEGER_MOVES(T) FOR_EACH_VECTOR(MOVES, T) FOR_EACH_VECTOR(MOVES, u##T)

// Halves go by way of a private copy.
#define LOAD_HALVES(name, T, count, step)                                      \
  BUILTIN T name(size_t offset, const generic half *p) {                       \
    ushort copy[count] __attribute__((aligned(32)));                           \
    EACH(i, count) copy[i] = ((const generic ushort *)p)[offset * step + i];   \
    return name(0, (const private half *)copy);                                \
  }
#define STORE_ROUNDED(name, T, count, step)                                    \
  BUILTIN void name(T value, size_t offset, generic half *p) {                 \
    ushort copy[count] __attribute__((aligned(32)));                           \
    name(value, 0, (private half *)copy);                                      \
    EACH(i, count) ((generic ushort *)p)[offset * step + i] = copy[i];         \
  }
#define STORE_HALVES(name, ...)                                                \
  STORE_ROUNDED(name, __VA_ARGS__) STORE_ROUNDED(name##_rte, __VA_ARGS__)      \
  STORE_ROUNDED(name##_rtn, __VA_ARGS__) STORE_ROUNDED(name##_rtp, __VA_ARGS__)\
  STORE_ROUNDED(name##_rtz, __VA_ARGS__)
#define HALF_LOADS(T, n)                                                       \
  LOAD_HALVES(vload_half##n, T##n, n, n)                                       \
  LOAD_HALVES(vloada_half##n, T##n, n, (n + n % 2))
#define HALF_STORES(T, n)                                                      \
  STORE_HALVES(vstore_half##n, T##n, n, n)                                     \
  STORE_HALVES(vstorea_half##n, T##n, n, (n + n % 2))

#define SECOND_RESULT(name, T, R)                                              \
  BUILTIN T name(T x, generic R *p) {                                          \
    R second;                                                                  \
    T first = name(x, &second);                                                \
    *p = second;                                                               \
    return first;                                                              \
  }
#define MATH(T, n)                                                             \
  SECOND_RESULT(fract, T##n, T##n) SECOND_RESULT(modf, T##n, T##n)             \
  SECOND_RESULT(sincos, T##n, T##n) SECOND_RESULT(frexp, T##n, int##n)         \
  SECOND_RESULT(lgamma_r, T##n, int##n)                                        \
  BUILTIN T##n remquo(T##n x, T##n y, generic int##n *p) {                     \
    int##n quotient;                                                           \
    T##n rest = remquo(x, y, &quotient);                                       \
    *p = quotient;                                                             \
    return rest;                                                               \
  }

#define REAL(T)                                                                \
  FOR_EACH_VECTOR(MOVES, T) FOR_EACH_SIZE(MATH, T)                             \
  STORE_HALVES(vstore_half, T, 1, 1) FOR_EACH_VECTOR(HALF_STORES, T)

INTEGER_MOVES(char) INTEGER_MOVES(short) INTEGER_MOVES(int) INTEGER_MOVES(long)
LOAD_HALVES(vload_half, float, 1, 1) FOR_EACH_VECTOR(HALF_LOADS, float)
REAL(float)
#ifdef cl_khr_fp64
REAL(double)
#endif
