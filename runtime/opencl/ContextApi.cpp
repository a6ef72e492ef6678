// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Contexts.

#include "card/Settings.h"
#include "opencl/Context.h"
#include <cstdio>

void r600::opencl::log(const std::string &Text, bool IsUrgent) {
  if (IsUrgent || card::Settings::read().Log)
    std::fprintf(stderr, "r600-clover: %s\n", Text.c_str());
}

void _cl_context::report(const std::string &Reason, bool IsUrgent) const {
  r600::opencl::log(Reason, IsUrgent && !Notify);
  if (Notify)
    Notify(Reason.c_str());
}

namespace r600::opencl {

using ErrorCallback = void (*)(const char *, const void *, size_t, void *);

static Ref<Context> makeContext(const cl_context_properties *Properties,
                                ErrorCallback Notify, void *UserData) {
  require(Notify || !UserData, CL_INVALID_VALUE);
  Ref<Context> C = new Context;
  C->Properties = copyProperties(Properties);
  for (size_t I = 0; I + 1 < C->Properties.size(); I += 2) {
    cl_context_properties Value = Properties[I + 1];
    if (Properties[I] == CL_CONTEXT_PLATFORM)
      require(Value == reinterpret_cast<cl_context_properties>(&platform()),
              CL_INVALID_PLATFORM);
    else
      require(Properties[I] == CL_CONTEXT_INTEROP_USER_SYNC &&
                  (Value == CL_TRUE || Value == CL_FALSE),
              CL_INVALID_PROPERTY);
  }
  if (Notify)
    C->Notify = [=](const char *Text) { Notify(Text, nullptr, 0, UserData); };
  return C;
}

static cl_context createContext(const cl_context_properties *Properties,
                                cl_uint Count, const cl_device_id *Devices,
                                ErrorCallback Notify, void *UserData) {
  Ref<Context> C = makeContext(Properties, Notify, UserData);
  require(Count != 0, CL_INVALID_VALUE);
  C->Devices = chooseDevices(Count, Devices, allDevices());
  return handOver(C);
}

static cl_context createContextFromType(const cl_context_properties *Properties,
                                        cl_device_type Types,
                                        ErrorCallback Notify, void *UserData) {
  Ref<Context> C = makeContext(Properties, Notify, UserData);
  C->Devices = devicesOfType(Types);
  return handOver(C);
}

static void getContextInfo(Context &C, cl_uint Name, Reply Out) {
  switch (Name) {
  case CL_CONTEXT_REFERENCE_COUNT:
    return Out.as<cl_uint>(C.references());
  case CL_CONTEXT_NUM_DEVICES:
    return Out.as<cl_uint>(C.Devices.size());
  case CL_CONTEXT_DEVICES:
    return Out.list(C.Devices);
  case CL_CONTEXT_PROPERTIES:
    return Out.list(C.Properties);
  default:
    throw Error{CL_INVALID_VALUE};
  }
}

static void setDestructorCallback(cl_context C,
                                  void (*Callback)(cl_context, void *),
                                  void *UserData) {
  DestructorCallbacks &List = valid(C).OnDestroy;
  require(Callback, CL_INVALID_VALUE);
  List.add([=] { Callback(C, UserData); });
}

void addContextApi(cl_icd_dispatch &Table) {
  Table.clCreateContext = Entry<createContext>;
  Table.clCreateContextFromType = Entry<createContextFromType>;
  Table.clRetainContext = retain;
  Table.clReleaseContext = release;
  Table.clGetContextInfo = query<getContextInfo>;
  Table.clSetContextDestructorCallback = Entry<setDestructorCallback>;
}

} // namespace r600::opencl
