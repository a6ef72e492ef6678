// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Finding the platform and its devices, and what the loader needs for that.

#include "api/Entry.h"

namespace r600::opencl {

DeviceList devicesOfType(cl_device_type Types) {
  constexpr cl_device_type Known = (CL_DEVICE_TYPE_CUSTOM << 1) - 1;
  require(Types == CL_DEVICE_TYPE_ALL || (Types != 0 && !(Types & ~Known)),
          CL_INVALID_DEVICE_TYPE, "0x%lx is no type of device", Types);
  require((Types & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_DEFAULT)) &&
              !allDevices().empty(),
          CL_DEVICE_NOT_FOUND,
          "no device has the type 0x%lx; there are %zu, and all are GPUs",
          Types, allDevices().size());
  return Types & CL_DEVICE_TYPE_GPU ? allDevices()
                                    : DeviceList{allDevices()[0]};
}

DeviceList chooseDevices(cl_uint Count, const cl_device_id *List,
                         const DeviceList &Among) {
  require((Count == 0) == !List, CL_INVALID_VALUE,
          "the list at %p has %u devices", static_cast<const void *>(List),
          Count);
  DeviceList Chosen;
  for (cl_device_id D : std::span(List, Count)) {
    require(std::ranges::count(Among, D) != 0, CL_INVALID_DEVICE,
            "%p is not one of the devices of the context or the program",
            static_cast<void *>(D));
    if (std::ranges::count(Chosen, D) == 0)
      Chosen.push_back(D);
  }
  return List ? Chosen : Among;
}

template <typename T>
static void listAll(cl_uint Capacity, T **List, cl_uint *Count, auto Find) {
  require(List ? Capacity != 0 : Count != nullptr, CL_INVALID_VALUE,
          "there is no room for the list, or for its length");
  if (Count)
    *Count = 0;
  std::vector<T *> Found = Find();
  if (List)
    std::copy_n(Found.begin(), std::min<size_t>(Found.size(), Capacity), List);
  if (Count)
    *Count = Found.size();
}

static void getPlatformIds(cl_uint Capacity, cl_platform_id *List,
                           cl_uint *Count) {
  listAll(Capacity, List, Count, [] { return std::vector{&platform()}; });
}

static void getDeviceIds(cl_platform_id P, cl_device_type Types,
                         cl_uint Capacity, cl_device_id *List, cl_uint *Count) {
  require(!P || P == &platform(), CL_INVALID_PLATFORM,
          "the platform is not ours");
  listAll(Capacity, List, Count, [&] { return devicesOfType(Types); });
}

static void *findExtensionFunction(const char *Name) {
  std::string_view Wanted = Name ? Name : "";
  if (Wanted == "clIcdGetPlatformIDsKHR")
    return reinterpret_cast<void *>(Entry<getPlatformIds>);
  if (Wanted == "clCreateProgramWithILKHR")
    return reinterpret_cast<void *>(dispatchTable().clCreateProgramWithIL);
  return nullptr;
}

template <typename T> static void checkOnly(T *Handle) { valid(Handle); }

void addPlatformApi(cl_icd_dispatch &Table) {
  Table.clGetPlatformIDs = Entry<getPlatformIds>;
  Table.clGetPlatformInfo = [](cl_platform_id P, cl_uint Name, size_t Capacity,
                               void *Value, size_t *Size) {
    return query<getPlatformInfo>(P ? P : &platform(), Name, Capacity, Value,
                                  Size);
  };
  Table.clGetDeviceIDs = Entry<getDeviceIds>;
  Table.clGetDeviceInfo = query<getDeviceInfo>;
  Table.clRetainDevice = Table.clReleaseDevice = Entry<checkOnly<Device>>;
  Table.clUnloadCompiler = [] { return CL_SUCCESS; };
  Table.clUnloadPlatformCompiler = Entry<checkOnly<Platform>>;
  Table.clGetExtensionFunctionAddress = findExtensionFunction;
  Table.clGetExtensionFunctionAddressForPlatform = [](cl_platform_id P,
                                                      const char *Name) {
    return P == &platform() ? findExtensionFunction(Name) : nullptr;
  };
}

const cl_icd_dispatch &dispatchTable() {
  static const cl_icd_dispatch Table = [] {
    cl_icd_dispatch Filled{};
    for (auto Add :
         {addPlatformApi, addContextApi, addQueueApi, addBufferApi, addImageApi,
          addTransferApi, addProgramApi, addKernelApi, addAbsentApi})
      Add(Filled);
    return Filled;
  }();
  return Table;
}

} // namespace r600::opencl

using r600::opencl::dispatchTable;

extern "C" {

[[gnu::visibility("default")]] cl_int
clIcdGetPlatformIDsKHR(cl_uint Capacity, cl_platform_id *List, cl_uint *Count) {
  return dispatchTable().clGetPlatformIDs(Capacity, List, Count);
}

[[gnu::visibility("default")]] cl_int
clGetPlatformInfo(cl_platform_id P, cl_platform_info Name, size_t Capacity,
                  void *Value, size_t *Size) {
  return dispatchTable().clGetPlatformInfo(P, Name, Capacity, Value, Size);
}

[[gnu::visibility("default")]] void *
clGetExtensionFunctionAddress(const char *Name) {
  return dispatchTable().clGetExtensionFunctionAddress(Name);
}
}
