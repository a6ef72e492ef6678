// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// A context, which here is mostly a place to report errors.

#ifndef R600_CLOVER_RUNTIME_OPENCL_CONTEXT_H
#define R600_CLOVER_RUNTIME_OPENCL_CONTEXT_H

#include "opencl/Device.h"

struct _cl_context : r600::opencl::Object<_cl_context, CL_INVALID_CONTEXT> {
  ~_cl_context() { OnDestroy.run(); }

  /// Gives the reason for an error to the application's callback, and to the
  /// log. An urgent one is never unheard.
  void report(const std::string &Reason, bool IsUrgent = false) const;

  r600::opencl::DeviceList Devices;
  std::vector<cl_context_properties> Properties;
  std::function<void(const char *)> Notify;
  r600::opencl::DestructorCallbacks OnDestroy;
};

namespace r600::opencl {

using Context = _cl_context;

/// Writes a line to standard error, if it is urgent or R600_CLOVER_LOG is set.
void log(const std::string &Text, bool IsUrgent = false);

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_OPENCL_CONTEXT_H
