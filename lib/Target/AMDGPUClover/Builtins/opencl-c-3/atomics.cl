// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The atomics of OpenCL C 3.0, in terms of those of 1.2.

#include "../Builtins.h"

static void fence(memory_order order) {
  if (order != memory_order_relaxed)
    mem_fence(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

BUILTIN void atomic_work_item_fence(cl_mem_fence_flags flags,
                                    memory_order order, memory_scope scope) {
  mem_fence(flags);
}

#define ORDERED(T, name, object_t, expression, ...)                            \
  BUILTIN T name##_explicit(volatile object_t *object, ##__VA_ARGS__,          \
                            memory_order order, memory_scope scope) {          \
    fence(order);                                                              \
    T result = expression;                                                     \
    fence(order);                                                              \
    return result;                                                             \
  }

#define AS(space, T) (volatile space T *)object

#define COMPARE_EXCHANGE(strength, space, T, expected_space)                   \
  BUILTIN bool atomic_compare_exchange_##strength##_explicit(                  \
      volatile space atomic_##T *object, expected_space T *expected,           \
      T desired, memory_order success, memory_order failure,                   \
      memory_scope scope) {                                                    \
    uint wanted = as_uint(*expected);                                          \
    fence(success);                                                            \
    uint found = atomic_cmpxchg(AS(space, uint), wanted, as_uint(desired));    \
    fence(success);                                                            \
    if (found != wanted)                                                       \
      *expected = as_##T(found);                                               \
    return found == wanted;                                                    \
  }

#define COMPARE_EXCHANGES(...)                                                 \
  COMPARE_EXCHANGE(strong, __VA_ARGS__) COMPARE_EXCHANGE(weak, __VA_ARGS__)

#define ACCESSES(space, T)                                                     \
  BUILTIN void atomic_init(volatile space atomic_##T *object, T value) {       \
    *AS(space, T) = value;                                                     \
  }                                                                            \
  BUILTIN void atomic_store_explicit(volatile space atomic_##T *object,        \
                                     T value, memory_order order,              \
                                     memory_scope scope) {                     \
    fence(order);                                                              \
    *AS(space, T) = value;                                                     \
  }                                                                            \
  ORDERED(T, atomic_load, space atomic_##T, *AS(space, T))                     \
  ORDERED(T, atomic_exchange, space atomic_##T,                                \
          atomic_xchg(AS(space, T), value), T value)                           \
  COMPARE_EXCHANGES(space, T, global)                                          \
  COMPARE_EXCHANGES(space, T, local)                                           \
  COMPARE_EXCHANGES(space, T, private)

#define FETCH(space, key)                                                      \
  ORDERED(int, atomic_fetch_##key, space atomic_int,                           \
          atomic_##key(AS(space, int), value), int value)                      \
  ORDERED(uint, atomic_fetch_##key, space atomic_uint,                         \
          atomic_##key(AS(space, uint), value), uint value)

// atomic_uintptr_t is atomic_uint here, and takes a ptrdiff_t.
#define MOVE(space, key)                                                       \
  ORDERED(uint, atomic_fetch_##key, space atomic_uint,                         \
          atomic_##key(AS(space, uint), value), int value)

#define FLAG(space)                                                            \
  BUILTIN void atomic_flag_clear_explicit(volatile space atomic_flag *object,  \
                                          memory_order order,                  \
                                          memory_scope scope) {                \
    atomic_store_explicit(AS(space, atomic_int), 0, order, scope);             \
  }                                                                            \
  ORDERED(bool, atomic_flag_test_and_set, space atomic_flag,                   \
          atomic_xchg(AS(space, int), 1))

#define IN_BOTH_SPACES(M, ...) M(global, ##__VA_ARGS__) M(local, ##__VA_ARGS__)

IN_BOTH_SPACES(ACCESSES, int)
IN_BOTH_SPACES(ACCESSES, uint)
IN_BOTH_SPACES(ACCESSES, float)
IN_BOTH_SPACES(FETCH, add)
IN_BOTH_SPACES(FETCH, sub)
IN_BOTH_SPACES(FETCH, and)
IN_BOTH_SPACES(FETCH, or)
IN_BOTH_SPACES(FETCH, xor)
IN_BOTH_SPACES(FETCH, min)
IN_BOTH_SPACES(FETCH, max)
IN_BOTH_SPACES(MOVE, add)
IN_BOTH_SPACES(MOVE, sub)
IN_BOTH_SPACES(FLAG)
