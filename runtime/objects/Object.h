// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What all OpenCL objects share: a handle that can be checked, and a
/// reference count.

#ifndef R600_CLOVER_RUNTIME_OBJECTS_OBJECT_H
#define R600_CLOVER_RUNTIME_OBJECTS_OBJECT_H

#include "objects/Error.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"
#include <algorithm>
#include <atomic>
#include <functional>
#include <mutex>
#include <vector>

namespace r600::opencl {

/// The API defines this. The loader finds it at the start of each handle.
const cl_icd_dispatch &dispatchTable();

constexpr const char *describeHandle(cl_int Invalid) {
  switch (Invalid) {
  case CL_INVALID_PLATFORM:
    return "our platform";
  case CL_INVALID_DEVICE:
    return "a device";
  case CL_INVALID_CONTEXT:
    return "a context";
  case CL_INVALID_COMMAND_QUEUE:
    return "a queue";
  case CL_INVALID_MEM_OBJECT:
    return "a memory object";
  case CL_INVALID_SAMPLER:
    return "a sampler";
  case CL_INVALID_PROGRAM:
    return "a program";
  case CL_INVALID_KERNEL:
    return "a kernel";
  default:
    return "an event";
  }
}

/// \p Invalid is the error for a handle that is not a \p Derived. There are no
/// virtual functions, because the loader reads a handle's first word.
template <typename Derived, cl_int Invalid> class Object {
public:
  Object() = default;
  Object(const Object &) = delete;
  Object &operator=(const Object &) = delete;

  static Derived &from(Derived *Handle, cl_int Otherwise = Invalid) {
    require(Handle && Handle->Tag == Invalid, Otherwise,
            "%p is not %s, or has been released", static_cast<void *>(Handle),
            describeHandle(Invalid));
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

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_OBJECTS_OBJECT_H
