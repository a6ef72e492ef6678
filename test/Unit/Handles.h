// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// The runtime's dispatch table, with a note of each handle that a test gets.
/// What a test does not release is released after it, so any leak is the
/// runtime's.

#ifndef R600_CLOVER_TEST_UNIT_HANDLES_H
#define R600_CLOVER_TEST_UNIT_HANDLES_H

#include "api/Entry.h"

namespace r600::test {

class Handles {
public:
  template <typename T> static void add(T *Handle) {
    std::lock_guard Guard(Lock);
    if constexpr (requires { Handle->Release(); })
      if (Handle)
        Held[Handle] = [Handle] { Handle->Release(); };
  }
  static void remove(const void *Handle) {
    std::lock_guard Guard(Lock);
    Held.erase(Handle);
  }
  static void releaseAll() {
    std::unique_lock Guard(Lock);
    auto Taken = std::exchange(Held, {});
    Guard.unlock();
    for (auto &[Handle, Release] : Taken)
      Release();
  }

private:
  static inline std::mutex Lock;
  static inline std::map<const void *, std::function<void()>> Held;
};

/// Notes the object or the event that the entry point gives.
template <auto Slot, typename Result, typename... Args>
void noteResults(Result (*&Entry)(Args...)) {
  Entry = [](Args... Values) {
    Result Made = (opencl::dispatchTable().*Slot)(Values...);
    auto NoteEvent = [&]<typename T>(T Value) {
      if constexpr (std::is_same_v<T, cl_event *>)
        Handles::add(Value ? *Value : nullptr);
    };
    (NoteEvent(Values), ...);
    if constexpr (std::is_pointer_v<Result>)
      Handles::add(Made);
    return Made;
  };
}

template <auto... Slots> void noteResults(cl_icd_dispatch &Table) {
  (noteResults<Slots>(Table.*Slots), ...);
}

template <typename T> cl_int forgetAndRelease(T *Handle) {
  Handles::remove(Handle);
  return opencl::release(Handle);
}

inline const cl_icd_dispatch CL = [] {
  using T = cl_icd_dispatch;
  T Table = opencl::dispatchTable();
  noteResults<&T::clCreateBuffer, &T::clCreateCommandQueue, &T::clCreateContext,
              &T::clCreateImage, &T::clCreateImage2D, &T::clCreateKernel,
              &T::clCreateProgramWithBinary, &T::clCreateProgramWithSource,
              &T::clCreateSubBuffer, &T::clCreateUserEvent, &T::clLinkProgram,
              &T::clEnqueueMarker, &T::clEnqueueMarkerWithWaitList,
              &T::clEnqueueNDRangeKernel, &T::clEnqueueReadBuffer>(Table);
  Table.clReleaseEvent = forgetAndRelease;
  Table.clReleaseKernel = forgetAndRelease;
  Table.clReleaseMemObject = forgetAndRelease;
  Table.clReleaseProgram = forgetAndRelease;
  Table.clReleaseCommandQueue = [](cl_command_queue Q) {
    Handles::remove(Q);
    return opencl::dispatchTable().clReleaseCommandQueue(Q);
  };
  return Table;
}();

} // namespace r600::test

#endif // R600_CLOVER_TEST_UNIT_HANDLES_H
