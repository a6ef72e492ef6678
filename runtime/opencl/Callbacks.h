// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Events' callbacks run one after another on a thread of their own, so one may
/// enqueue, wait or set another, and none holds up a card.

#ifndef R600_CLOVER_RUNTIME_OPENCL_CALLBACKS_H
#define R600_CLOVER_RUNTIME_OPENCL_CALLBACKS_H

#include <functional>
#include <mutex>

namespace r600::opencl {

/// Starts the thread if there is none. Throws if it cannot.
void prepareCallbacks();
void postCallback(std::function<void()> Call);

/// Gives those posted so far a moment to run. Programs expect that of a wait,
/// but a callback may also need a lock that the waiting thread holds.
void awaitCallbacks();
bool isInCallback();

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_OPENCL_CALLBACKS_H
