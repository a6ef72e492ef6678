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

#define ATOMICS(space)                                                         \
  MOVE(space, add)                                                             \
  MOVE(space, sub)                                                             \
  ACCESSES(space, int) ACCESSES(space, uint) ACCESSES(space, float)            \
      FETCH(space, add) FETCH(space, sub) FETCH(space, and) FETCH(space, or)   \
          FETCH(space, xor) FETCH(space, min) FETCH(space, max)                \
              ORDERED(bool, atomic_flag_test_and_set, space atomic_flag,       \
                      atomic_xchg(AS(space, int), 1)) BUILTIN void             \
              atomic_flag_clear_explicit(volatile space atomic_flag *object,   \
                                         memory_order order,                   \
                                         memory_scope scope) {                 \
    atomic_store_explicit(AS(space, atomic_int), 0, order, scope);             \
  }

ATOMICS(global)
ATOMICS(local)
