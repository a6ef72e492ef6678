// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
/// \file
/// Buffers, and what they share with images.

#include "opencl/Memory.h"

namespace r600::opencl {

static cl_mem createBufferWithProperties(cl_context C,
                                         const cl_mem_properties *Properties,
                                         cl_mem_flags Flags, size_t Size,
                                         void *HostPointer) {
  Ref<Memory> M = makeMemory(C, Properties, Flags, HostPointer, nullptr);
  auto Takes = [&](const Device *D) { return Size <= D->maxAllocation(); };
  require(Size != 0 && std::ranges::any_of(C->Devices, Takes),
          CL_INVALID_BUFFER_SIZE);
  M->allocate(Size);
  if (Flags & CL_MEM_COPY_HOST_PTR)
    std::memcpy(M->Contents->initialize(), HostPointer, Size);
  return handOver(M);
}

static cl_mem createBuffer(cl_context C, cl_mem_flags Flags, size_t Size,
                           void *HostPointer) {
  return createBufferWithProperties(C, nullptr, Flags, Size, HostPointer);
}

static cl_mem createSubBuffer(cl_mem Handle, cl_mem_flags Flags,
                              cl_buffer_create_type Type, const void *Info) {
  Memory &Parent = validBuffer(Handle);
  require(!Parent.Parent, CL_INVALID_MEM_OBJECT);
  Ref<Memory> M =
      makeMemory(Parent.Owner.get(), nullptr, Flags, nullptr, &Parent);
  require(Type == CL_BUFFER_CREATE_TYPE_REGION && Info, CL_INVALID_VALUE);
  auto [Origin, Size] = *static_cast<const cl_buffer_region *>(Info);
  require(Size != 0, CL_INVALID_BUFFER_SIZE);
  require(Origin <= Parent.Bytes && Size <= Parent.Bytes - Origin,
          CL_INVALID_VALUE);
  require(Origin % pm4::AddressUnit == 0, CL_MISALIGNED_SUB_BUFFER_OFFSET);
  M->share(Origin, Size);
  return handOver(M);
}

static void getMemoryInfo(Memory &M, cl_uint Name, Reply Out) {
  switch (Name) {
  case CL_MEM_TYPE:
    return Out.as<cl_mem_object_type>(M.Type);
  case CL_MEM_FLAGS:
    return Out.as<cl_mem_flags>(M.Flags);
  case CL_MEM_SIZE:
    return Out.as<size_t>(M.Bytes);
  case CL_MEM_HOST_PTR:
    return Out.as<void *>(M.Host ? M.Host->data() : nullptr);
  case CL_MEM_MAP_COUNT: {
    std::lock_guard Guard(M.MappingLock);
    return Out.as<cl_uint>(M.Mappings.size());
  }
  case CL_MEM_REFERENCE_COUNT:
    return Out.as<cl_uint>(M.references());
  case CL_MEM_CONTEXT:
    return Out.as<cl_context>(M.Owner.get());
  case CL_MEM_ASSOCIATED_MEMOBJECT:
    return Out.as<cl_mem>(M.Parent.get());
  case CL_MEM_OFFSET:
    return Out.as<size_t>(M.Parent ? M.Offset - M.Parent->Offset : 0);
  case CL_MEM_USES_SVM_POINTER:
    return Out.as<cl_bool>(CL_FALSE);
  case CL_MEM_PROPERTIES:
    return Out.list(M.Properties);
  default:
    throw Error{CL_INVALID_VALUE};
  }
}

static void setDestructorCallback(cl_mem M, void (*Callback)(cl_mem, void *),
                                  void *UserData) {
  DestructorCallbacks &List = valid(M).OnDestroy;
  require(Callback, CL_INVALID_VALUE);
  List.add([=] { Callback(M, UserData); });
}

void addBufferApi(cl_icd_dispatch &Table) {
  Table.clCreateBuffer = Entry<createBuffer>;
  Table.clCreateBufferWithProperties = Entry<createBufferWithProperties>;
  Table.clCreateSubBuffer = Entry<createSubBuffer>;
  Table.clRetainMemObject = retain;
  Table.clReleaseMemObject = release;
  Table.clGetMemObjectInfo = query<getMemoryInfo>;
  Table.clSetMemObjectDestructorCallback = Entry<setDestructorCallback>;
}

} // namespace r600::opencl
