// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Turns plain functions that throw into OpenCL entry points.

#ifndef R600_CLOVER_RUNTIME_OPENCL_ENTRY_H
#define R600_CLOVER_RUNTIME_OPENCL_ENTRY_H

#include "opencl/Object.h"
#include <cstring>
#include <ranges>
#include <span>
#include <string_view>

namespace r600::opencl {

cl_int toErrorCode(auto Body) noexcept {
  try {
    Body();
    return CL_SUCCESS;
  } catch (const Error &E) {
    return E.Code;
  } catch (const std::bad_alloc &) {
    return CL_OUT_OF_HOST_MEMORY;
  } catch (const std::exception &) {
    return CL_OUT_OF_RESOURCES;
  }
}

template <auto Function> struct Wrapper;

template <typename... Args, void (*Function)(Args...)>
struct Wrapper<Function> {
  static cl_int call(Args... Values) {
    return toErrorCode([&] { Function(Values...); });
  }
};

/// A function with a result reports its error through one more parameter.
template <typename T, typename... Args, T *(*Function)(Args...)>
struct Wrapper<Function> {
  static T *call(Args... Values, cl_int *Status) {
    T *Result = nullptr;
    cl_int Code = toErrorCode([&] { Result = Function(Values...); });
    if (Status)
      *Status = Code;
    return Result;
  }
};

/// The answer to a clGet...Info call.
class Reply {
public:
  Reply(size_t Capacity, void *Value, size_t *Size)
      : Capacity(Capacity), Value(Value), Size(Size) {}

  template <typename T> void as(std::type_identity_t<T> Scalar) const {
    bytes(static_cast<const void *>(&Scalar), sizeof(T));
  }
  void list(const std::ranges::contiguous_range auto &Elements) const {
    bytes(std::data(Elements),
          std::size(Elements) *
              sizeof(std::ranges::range_value_t<decltype(Elements)>));
  }
  void empty() const { bytes(nullptr, 0); }
  void text(std::string_view Text) const {
    bytes(std::string(Text).c_str(), Text.size() + 1);
  }

  /// The caller's values are the addresses of buffers that are large enough.
  void throughPointers(std::span<const std::string_view> Items) const {
    size_t Count = Items.size() * sizeof(char *);
    require(!Value || Count <= Capacity, CL_INVALID_VALUE);
    for (size_t I = 0; Value && I != Items.size(); ++I)
      if (char *Buffer = static_cast<char **>(Value)[I])
        Items[I].copy(Buffer, Items[I].size());
    if (Size)
      *Size = Count;
  }

  void bytes(const void *Data, size_t Count) const {
    require(!Value || Count <= Capacity, CL_INVALID_VALUE);
    if (Value && Count != 0)
      std::memcpy(Value, Data, Count);
    if (Size)
      *Size = Count;
  }

private:
  size_t Capacity;
  void *Value;
  size_t *Size;
};

template <auto Function> constexpr auto Entry = &Wrapper<Function>::call;

/// The entry point for a function that takes an object, a name and a Reply.
template <auto Function, typename Handle, typename... Selectors>
cl_int query(Handle H, Selectors... S, cl_uint Name, size_t Capacity,
             void *Value, size_t *Size) {
  return toErrorCode(
      [&] { Function(valid(H), S..., Name, Reply(Capacity, Value, Size)); });
}

template <typename T> cl_int retain(T *Handle) {
  return toErrorCode([&] { valid(Handle).Retain(); });
}

template <typename T> cl_int release(T *Handle) {
  return toErrorCode([&] { valid(Handle).Release(); });
}

// Each of these fills in one part of the table.
void addPlatformApi(cl_icd_dispatch &Table);
void addContextApi(cl_icd_dispatch &Table);
void addQueueApi(cl_icd_dispatch &Table);
void addBufferApi(cl_icd_dispatch &Table);
void addImageApi(cl_icd_dispatch &Table);
void addTransferApi(cl_icd_dispatch &Table);
void addProgramApi(cl_icd_dispatch &Table);
void addKernelApi(cl_icd_dispatch &Table);
void addAbsentApi(cl_icd_dispatch &Table);

} // namespace r600::opencl

#endif // R600_CLOVER_RUNTIME_OPENCL_ENTRY_H
