// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Contexts.

#include "api/Entry.h"

namespace r600::opencl {

using ErrorCallback = void (*)(const char *, const void *, size_t, void *);

static Ref<Context> makeContext(const cl_context_properties *Properties,
                                ErrorCallback Notify, void *UserData) {
  checkCallback(Notify, UserData);
  Ref<Context> C = new Context;
  C->Properties = copyProperties(Properties);
  for (size_t I = 0; I + 1 < C->Properties.size(); I += 2) {
    cl_context_properties Value = Properties[I + 1];
    if (Properties[I] == CL_CONTEXT_PLATFORM)
      require(Value == reinterpret_cast<cl_context_properties>(&platform()),
              CL_INVALID_PLATFORM,
              "the platform among the properties is not ours");
    else
      require(Properties[I] == CL_CONTEXT_INTEROP_USER_SYNC &&
                  (Value == CL_TRUE || Value == CL_FALSE),
              CL_INVALID_PROPERTY,
              "the property 0x%lx with the value 0x%lx is not supported",
              Properties[I], Value);
  }
  C->Notify = Notify;
  C->NotifyData = UserData;
  return C;
}

static cl_context createContext(const cl_context_properties *Properties,
                                cl_uint Count, const cl_device_id *Devices,
                                ErrorCallback Notify, void *UserData) {
  Ref<Context> C = makeContext(Properties, Notify, UserData);
  require(Count != 0, CL_INVALID_VALUE, "a context needs a device");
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

static void getContextInfo(Context &C, Query &Ask) {
  Ask.on(CL_CONTEXT_REFERENCE_COUNT).as<cl_uint>(C.references());
  Ask.on(CL_CONTEXT_NUM_DEVICES).as<cl_uint>(C.Devices.size());
  Ask.on(CL_CONTEXT_DEVICES).list(C.Devices);
  Ask.on(CL_CONTEXT_PROPERTIES).list(C.Properties);
}

void addContextApi(cl_icd_dispatch &Table) {
  Table.clCreateContext = Entry<createContext>;
  Table.clCreateContextFromType = Entry<createContextFromType>;
  Table.clRetainContext = retain;
  Table.clReleaseContext = release;
  Table.clGetContextInfo = query<getContextInfo>;
  Table.clSetContextDestructorCallback = Entry<setDestructorCallback<Context>>;
}

} // namespace r600::opencl
