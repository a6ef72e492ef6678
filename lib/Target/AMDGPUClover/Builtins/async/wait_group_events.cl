// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Each work-item copies its share at once, so waiting is a barrier.

static void wait(void) { barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }

// Clang's header takes a private pointer, and its built-in declaration a
// generic one, which OpenCL C 1.2 cannot spell.
void __clover_wait_private(int count, event_t *events) __asm(
    "_Z17wait_group_eventsiPU3AS59ocl_event");
void __clover_wait_private(int count, event_t *events) { wait(); }

#define GENERIC __attribute__((address_space(0)))
void __clover_wait_generic(int count, GENERIC void *events) __asm(
    "_Z17wait_group_eventsiPU3AS09ocl_event");
void __clover_wait_generic(int count, GENERIC void *events) { wait(); }
