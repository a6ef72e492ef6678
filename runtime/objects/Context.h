// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// A context, which here is mostly a place to report errors.

#ifndef R600_CLOVER_RUNTIME_OBJECTS_CONTEXT_H
#define R600_CLOVER_RUNTIME_OBJECTS_CONTEXT_H

#include "objects/Device.h"

struct _cl_context : r600::opencl::Object<_cl_context, CL_INVALID_CONTEXT> {
  ~_cl_context() { OnDestroy.run(); }

  /// Gives the reason for an error to the application's callback, and to the
  /// log. An urgent one is never unheard.
  void report(const std::string &Reason, bool IsUrgent = false,
              const r600::Fault *Cause = nullptr) const {
    if (!Cause || !Cause->WasPrinted)
      r600::log(Reason, IsUrgent && !Notify);
    if (Notify)
      Notify(Reason.c_str(), Cause, Cause ? sizeof(*Cause) : 0, NotifyData);
  }
  [[noreturn]] void fail(cl_int Code, const std::string &Reason) const {
    report(Reason);
    throw r600::opencl::Error{Code};
  }
  /// Makes a call of the driver, and reports its error.
  auto attempt(auto Call) const try {
    return Call();
  } catch (const r600::DeviceError &E) {
    fail(r600::opencl::findErrorCode(E), E.what());
  }

  r600::opencl::DeviceList Devices;
  std::vector<cl_context_properties> Properties;
  void (*Notify)(const char *, const void *, size_t, void *) = nullptr;
  void *NotifyData = nullptr;
  r600::opencl::DestructorCallbacks OnDestroy;
};

namespace r600::opencl {

using Context = _cl_context;

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_OBJECTS_CONTEXT_H
