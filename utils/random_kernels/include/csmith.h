// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Stands in for Csmith's own header, on the host and in a kernel.

#ifdef __OPENCL_C_VERSION__
typedef char int8_t;
typedef short int16_t;
typedef int int32_t;
typedef long int64_t;
typedef uchar uint8_t;
typedef ushort uint16_t;
typedef uint uint32_t;
typedef ulong uint64_t;
#define INT8_MIN CHAR_MIN
#define INT8_MAX CHAR_MAX
#define INT16_MIN SHRT_MIN
#define INT16_MAX SHRT_MAX
#define INT32_MIN INT_MIN
#define INT32_MAX INT_MAX
#define INT64_MIN LONG_MIN
#define INT64_MAX LONG_MAX
#define UINT8_MAX UCHAR_MAX
#define UINT16_MAX USHRT_MAX
#define UINT32_MAX UINT_MAX
#define UINT64_MAX ULONG_MAX
// Only for functions that nothing calls.
#define fabsf fabs
#define ldexpf ldexp
#define printf(...)
#define platform_main_end(unused, verbose) *out = sum
#else
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#define platform_main_end(unused, verbose) printf("%lu\n", sum)
#endif

#define STATIC static
#define FUNC_NAME(name) (safe_##name)
#define LOG_EXEC
#define LOG_INDEX
#define UNDEFINED(value) (value)
#include <safe_math.h>
// The header's has a long long, which OpenCL C reserves.
#define safe_mul_func_uint64_t_u_u(a, b) ((uint64_t)(a) * (uint64_t)(b))

#define platform_main_begin() uint64_t sum = 0
#define crc32_gentab()
#define transparent_crc(value, name, verbose)                                  \
  sum = (sum << 7 | sum >> 57) + (uint64_t)(value)
