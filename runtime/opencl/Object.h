// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What all OpenCL objects share: a handle that can be checked, a reference
/// count, and errors.

#ifndef R600_CLOVER_RUNTIME_OPENCL_OBJECT_H
#define R600_CLOVER_RUNTIME_OPENCL_OBJECT_H

#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include <CL/cl_icd.h>
#include <algorithm>
#include <atomic>
#include <functional>
#include <mutex>
#include <vector>

namespace r600::opencl {

/// Thrown anywhere below an entry point, which returns the code.
struct Error {
  cl_int Code;
};

inline void require(bool Condition, cl_int Otherwise) {
  if (!Condition)
    throw Error{Otherwise};
}

const cl_icd_dispatch &dispatchTable();

/// \p Invalid, the error for a bad handle, doubles as the type's tag. There are
/// no virtual functions, because the loader reads a handle's first word.
template <typename Derived, cl_int Invalid> class Object {
public:
  Object() = default;
  Object(const Object &) = delete;
  Object &operator=(const Object &) = delete;

  static Derived &from(Derived *Handle, cl_int Otherwise = Invalid) {
    require(Handle && Handle->Tag == Invalid, Otherwise);
    return *Handle;
  }

  cl_uint references() const { return References; }

  // NOLINTBEGIN(readability-identifier-naming): IntrusiveRefCntPtr's names.
  void Retain() { ++References; }
  void Release() {
    if (--References == 0)
      delete static_cast<Derived *>(this);
  }
  // NOLINTEND(readability-identifier-naming)

protected:
  ~Object() { Tag = 0; }

private:
  [[maybe_unused]] const cl_icd_dispatch *Dispatch = &dispatchTable();
  volatile cl_int Tag = Invalid;
  std::atomic<cl_uint> References = 0;
};

template <typename T> using Ref = llvm::IntrusiveRefCntPtr<T>;

/// Gives the application a reference.
template <typename T> T *handOver(const Ref<T> &Object) {
  Object->Retain();
  return Object.get();
}

template <typename T> T &valid(T *Handle) { return T::from(Handle); }

/// What to call as an object goes, last added first.
class DestructorCallbacks {
public:
  void add(std::function<void()> Callback) {
    std::lock_guard Guard(Lock);
    Callbacks.push_back(std::move(Callback));
  }
  void run() const {
    for (size_t I = Callbacks.size(); I-- != 0;)
      Callbacks[I]();
  }

private:
  std::mutex Lock;
  std::vector<std::function<void()>> Callbacks;
};

/// Copies a list of keys and values with its terminator; none gives nothing.
template <typename T> std::vector<T> copyProperties(const T *List) {
  if (!List)
    return {};
  const T *End = List;
  for (; *End != 0; End += 2)
    for (const T *Earlier = List; Earlier != End; Earlier += 2)
      require(*Earlier != *End, CL_INVALID_PROPERTY);
  return {List, End + 1};
}

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_OPENCL_OBJECT_H
