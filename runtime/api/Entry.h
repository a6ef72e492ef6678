// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Turns plain functions that throw into OpenCL entry points, and declares what
/// the files of the API share.

#ifndef R600_CLOVER_RUNTIME_API_ENTRY_H
#define R600_CLOVER_RUNTIME_API_ENTRY_H

#include "objects/Kernel.h"
#include <cstring>
#include <ranges>
#include <span>
#include <string_view>

namespace r600::opencl {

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

/// The same for a function whose first parameter is a WaitList. In the API its
/// three parts come last.
template <typename... Args, void (*Function)(WaitList, Args...)>
struct Wrapper<Function> {
  static cl_int call(Args... Values, cl_uint Count, const cl_event *Events,
                     cl_event *Result) {
    return toErrorCode([&] { Function({Count, Events, Result}, Values...); });
  }
};

/// The answer to a clGet...Info call.
struct Reply {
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
    if (Value || Size)
      bytes(std::string(Text).c_str(), Text.size() + 1);
  }

  /// The caller's values are the addresses of buffers that are large enough.
  void throughPointers(std::span<const std::string_view> Items) const {
    size_t Count = Items.size() * sizeof(char *);
    require(!Value || Count <= Capacity, CL_INVALID_VALUE,
            "the answer has %zu bytes, and there is room for %zu", Count,
            Capacity);
    for (size_t I = 0; Value && I != Items.size(); ++I)
      if (char *Buffer = static_cast<char **>(Value)[I])
        Items[I].copy(Buffer, Items[I].size());
    if (Size)
      *Size = Count;
  }

  void bytes(const void *Data, size_t Count) const {
    require(!Value || Count <= Capacity, CL_INVALID_VALUE,
            "the answer has %zu bytes, and there is room for %zu", Count,
            Capacity);
    if (Value && Count != 0)
      std::memcpy(Value, Data, Count);
    if (Size)
      *Size = Count;
  }

  size_t Capacity;
  void *Value;
  size_t *Size;
};

/// A getter offers an answer for each name that it knows.
struct Query {
  /// Only the answer for the name that was asked goes anywhere.
  Reply on(cl_uint Known) {
    IsAnswered |= Known == Name;
    return Known == Name ? Answer : Reply{};
  }

  const cl_uint Name;
  Reply Answer;
  bool IsAnswered = false;
};

template <auto Function> constexpr auto Entry = &Wrapper<Function>::call;

/// The entry point for a function that takes an object and a Query.
template <auto Function, typename Handle, typename... Selectors>
cl_int query(Handle H, Selectors... S, cl_uint Name, size_t Capacity,
             void *Value, size_t *Size) {
  return toErrorCode([&] {
    Query Ask{Name, {Capacity, Value, Size}};
    Function(valid(H), S..., Ask);
    require(Ask.IsAnswered, CL_INVALID_VALUE, "the query 0x%x is unknown",
            Name);
  });
}

template <typename T>
void setDestructorCallback(T *Handle, void (*Callback)(T *, void *),
                           void *UserData) {
  DestructorCallbacks &List = valid(Handle).OnDestroy;
  require(Callback, CL_INVALID_VALUE, "the callback is null");
  List.add([=] { Callback(Handle, UserData); });
}

template <typename T> cl_int retain(T *Handle) {
  return toErrorCode([&] { valid(Handle).Retain(); });
}

template <typename T> cl_int release(T *Handle) {
  return toErrorCode([&] { valid(Handle).Release(); });
}

/// Copies a list of keys and values with its terminator; none gives nothing.
template <typename T> std::vector<T> copyProperties(const T *List) {
  if (!List)
    return {};
  const T *End = List;
  for (; *End != 0; End += 2)
    for (const T *Earlier = List; Earlier != End; Earlier += 2)
      require(*Earlier != *End, CL_INVALID_PROPERTY,
              "the property 0x%lx is given twice", uint64_t(*End));
  return {List, End + 1};
}

inline void checkCallback(bool HasCallback, const void *UserData) {
  require(HasCallback || !UserData, CL_INVALID_VALUE,
          "there is user data, but no callback");
}

/// Throws CL_DEVICE_NOT_FOUND if none has one of the types.
DeviceList devicesOfType(cl_device_type Types);
/// Checks a part of \p Among. One that is absent stands for all of it.
DeviceList chooseDevices(cl_uint Count, const cl_device_id *List,
                         const DeviceList &Among);

/// The caller fills in the sizes.
Ref<Memory> makeMemory(cl_context C, const cl_mem_properties *Properties,
                       cl_mem_flags Flags, void *HostPointer, Memory *Parent);

Memory &validBuffer(cl_mem Handle);
Memory &validImage(cl_mem Handle);

void getPlatformInfo(Platform &P, Query &Ask);
void getDeviceInfo(Device &D, Query &Ask);
/// Answers the queries of cl_amd_device_attribute_query.
void getAmdAttribute(Device &D, Query &Ask);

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

#endif // R600_CLOVER_RUNTIME_API_ENTRY_H
