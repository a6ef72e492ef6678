// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// What all OpenCL objects share: a handle that can be checked, a reference
/// count, and errors.

#ifndef R600_CLOVER_RUNTIME_OBJECTS_OBJECT_H
#define R600_CLOVER_RUNTIME_OBJECTS_OBJECT_H

#include "common/Device.h"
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

inline cl_int findErrorCode(const DeviceError &E) {
  switch (E.Kind) {
  case DeviceError::OutOfMemory:
    return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  case DeviceError::BadProgram:
    return CL_INVALID_BINARY;
  case DeviceError::UnsafeKernel:
    return CL_INVALID_PROGRAM_EXECUTABLE;
  default:
    return CL_OUT_OF_RESOURCES;
  }
}

/// Runs \p Body. \p Reason gets the text of an error that nobody has reported.
cl_int toErrorCode(auto &&Body, std::string *Reason = nullptr) noexcept {
  try {
    Body();
    return CL_SUCCESS;
  } catch (const Error &E) {
    return E.Code;
  } catch (const std::bad_alloc &) {
    return CL_OUT_OF_HOST_MEMORY;
  } catch (const std::exception &E) {
    if (Reason)
      *Reason = E.what();
    const auto *OfDevice = dynamic_cast<const DeviceError *>(&E);
    return OfDevice ? findErrorCode(*OfDevice) : CL_OUT_OF_RESOURCES;
  }
}

/// The API defines this. The loader finds it at the start of each handle.
const cl_icd_dispatch &dispatchTable();

/// \p Invalid is the error for a handle that is not a \p Derived. There are no
/// virtual functions, because the loader reads a handle's first word.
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

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_OBJECTS_OBJECT_H
