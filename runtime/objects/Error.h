// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// How a call fails, and says why.

#ifndef R600_CLOVER_RUNTIME_OBJECTS_ERROR_H
#define R600_CLOVER_RUNTIME_OBJECTS_ERROR_H

#include "common/Device.h"
#include "common/Process.h"
#include <CL/cl_icd.h>
#include <cstdarg>

namespace r600::opencl {

/// Thrown anywhere below an entry point, which returns the code.
struct Error {
  cl_int Code;
};

/// Logs the reason, and throws.
[[noreturn]] inline void fail(cl_int Code, const std::string &Reason) {
  log(format("error %d: %s", Code, Reason.c_str()));
  throw Error{Code};
}

// NOLINTBEGIN(modernize-avoid-variadic-functions): compilers check the format.
[[gnu::format(printf, 3, 4)]] inline void
require(bool Condition, cl_int Otherwise, const char *Reason, ...) {
  if (Condition)
    return;
  std::array<char, 512> Text;
  va_list Values;
  va_start(Values, Reason);
  std::vsnprintf(Text.data(), Text.size(), Reason, Values);
  va_end(Values);
  fail(Otherwise, Text.data());
}
// NOLINTEND(modernize-avoid-variadic-functions)

inline void requireGiven(const void *Pointer, const char *What) {
  require(Pointer, CL_INVALID_VALUE, "%s is null", What);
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
    std::fputs("r600-clover: the host is out of memory\n", stderr);
    return CL_OUT_OF_HOST_MEMORY;
  } catch (const std::exception &E) {
    if (Reason)
      *Reason = E.what();
    else
      log(E.what());
    const auto *OfDevice = dynamic_cast<const DeviceError *>(&E);
    return OfDevice ? findErrorCode(*OfDevice) : CL_OUT_OF_RESOURCES;
  }
}

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_OBJECTS_ERROR_H
